"""A community's spreadsheet: sources to grids to one checked model. See docs/workbook.md."""

"""Spreadsheet files to grids of text, however they were saved. Nothing here knows what a column means."""

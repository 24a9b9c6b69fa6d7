"""Following the workbook's sources. See docs/google.md. Only a worker that has some imports this."""

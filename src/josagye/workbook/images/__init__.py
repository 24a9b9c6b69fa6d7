"""The pictures that a workbook names, as bytes to post. See docs/google.md."""

"""Workbooks to start from: kept as Markdown, and written out as xlsx."""

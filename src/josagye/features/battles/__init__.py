"""Battles that staff describe in the workbook."""

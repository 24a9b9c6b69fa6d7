"""Spreadsheets to character sheets."""

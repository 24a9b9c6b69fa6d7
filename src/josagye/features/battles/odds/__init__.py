"""`josagye odds fight`: a workbook's battle, played many times by simulated players."""

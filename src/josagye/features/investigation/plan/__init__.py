"""An investigation as staff see it: what leads to what, worked out from the workbook alone."""

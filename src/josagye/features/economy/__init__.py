"""Money and items from the workbook: the bag, the shop, gifts, boxes, and the operators' corrections."""

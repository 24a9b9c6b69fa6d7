"""The chat side of a watched workbook: [새로고침], its lines of [현황], and what is remembered."""

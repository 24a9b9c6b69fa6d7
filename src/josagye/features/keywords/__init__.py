"""Staff's keywords, the daily commands and casual draws."""

"""The operators' console, on the live database."""

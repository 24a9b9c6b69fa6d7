"""Google Sheets as a source. See docs/google.md.

Importing `client`, `links` or `errors` loads no HTTP or cryptography library: the first request does.
"""

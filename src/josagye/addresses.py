"""Web addresses that people type into the settings."""

from urllib.parse import urlsplit


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # a port that is no number, or a stray bracket
        return False

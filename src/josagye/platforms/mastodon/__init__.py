"""Mastodon, its forks, and the servers that speak its API."""

from josagye.platforms.mastodon.platform import Mastodon

__all__ = ["Mastodon"]

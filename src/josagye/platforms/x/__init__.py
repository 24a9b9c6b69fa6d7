"""The referee on X, through tweepy."""

from josagye.platforms.x.platform import X

__all__ = ["X"]

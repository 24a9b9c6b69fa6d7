"""Chances of winning, measured by playing the real engines under stated tactics."""

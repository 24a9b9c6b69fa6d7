"""Dice notation and the sources of rolls."""

"""Bounds that keep any cell from stalling the bot."""

MAX_LENGTH = 10_000  # characters in a cell
MAX_DEPTH = 32  # levels of brackets, and of 공식 that call one another
MAX_HEIGHT = 130  # of a tree: four operators to each level of brackets, within Python's stack
MAX_NUMBER = 10**15  # fits a database's integer and a spreadsheet's float
MAX_DENOMINATOR = 10**100
MAX_DICE_AT_ONCE = 100
MAX_SIDES = 1_000_000
# For one command:
MAX_DICE = 1_000
MAX_WORK = 500_000  # characters of formulas gone through
MAX_SAID = 100_000  # characters of one filled text

class UserError(Exception):
    """Bad input from whoever runs the program. The message is Korean and names the cause."""

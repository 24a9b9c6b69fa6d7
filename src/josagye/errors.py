import traceback


class UserError(Exception):
    """Bad input from whoever runs the program. The message is Korean and names the cause."""


class CannotGoOn(UserError):
    """Stops the worker, whichever post met it. Any other error stays with its post."""


def trace_without_values(error: BaseException) -> str:
    """Where an error arose, for the log. Its message stays out, as it may quote a DM or a secret."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__

"""Bar charts for the terminal."""

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = 30) -> str:
    """That share of `width` characters, to an eighth of one."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()

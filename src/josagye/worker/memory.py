"""Having glibc's allocator give freed memory back. Other allocators do so themselves, or cannot be asked."""

import ctypes
import gc
import sys
from contextlib import suppress

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK = 2**17


def share_one_heap() -> None:
    """Before any thread starts. Each would get a heap of its own, and keep there whatever it once used."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE_BLOCK)  # or it rises to the largest block ever freed


def give_back() -> None:
    """After something large has been dropped. It holds the interpreter's lock for a whole collection."""
    gc.collect()
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # musl
            getattr(ctypes.CDLL(None), function)(*arguments)

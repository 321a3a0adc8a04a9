"""Keeping a long-running process small, and free of pauses."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
LARGE_BYTES = 128 * 1024  # a block of this size stays out of the heap, so it is given back whole
UNUSED = ("ssl", "bz2", "lzma", "PIL._imagingft")


def share_one_heap() -> None:
    """Make all threads share one heap.

    Otherwise glibc gives each its own, and those only grow. Our threads take turns anyway.
    """
    with suppress(AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)


def leave_out_the_unused() -> None:
    """Make OpenSSL, FreeType and two compressors seem absent, which saves some 6 MiB.

    We use none of them, but our libraries load each if they can, and do without if not.
    """
    has_own_hashes = find_spec("_sha1")  # which a build of Python may leave to OpenSSL
    for name in (*UNUSED, "_hashlib") if has_own_hashes else UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


@contextmanager
def loading() -> Iterator[None]:
    """Pause the garbage collector during imports, and keep it away from what they load.

    Code never becomes garbage, so looking through it would be wasted time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def sweep() -> None:
    """Free the garbage that loading left, so that play can use that memory."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()

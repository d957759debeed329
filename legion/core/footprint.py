"""Fitting on a small server. benchmarks/pages.py measures the result."""

import ctypes
import sys
from contextlib import suppress
from importlib import import_module

# Django REST framework loads each of these if it is installed. The API uses none of them.
_UNUSED_EXTRAS = ("django.contrib.postgres", "pygments", "requests")
_M_ARENA_MAX = -8  # from glibc's malloc.h


def keep_footprint_small() -> None:
    """Call it before any thread starts, and before the API is imported."""
    _share_one_heap()
    _leave_extras_unloaded()


def _share_one_heap() -> None:
    """glibc would give each thread its own, and keep each as big as it has ever been."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # some other C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _leave_extras_unloaded() -> None:
    hidden = [name for name in _UNUSED_EXTRAS if name not in sys.modules]
    for name in hidden:
        sys.modules[name] = None  # type: ignore[assignment]  # makes importing it fail
    try:
        import_module("rest_framework.compat")
    finally:
        for name in hidden:
            del sys.modules[name]

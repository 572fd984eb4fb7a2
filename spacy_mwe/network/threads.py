"""Keeping BLAS to one thread around our own calls, with no process-wide setting left changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep BLAS to one thread in this block. On matrices as small as ours, more only spin."""
    busy = [(lib, n) for lib in _libraries() if (n := lib.num_threads) > 1]
    for lib, _ in busy:
        lib.set_num_threads(1)
    try:
        yield
    finally:
        for lib, threads in busy:
            lib.set_num_threads(threads)

"""Settings for a process that is coburst's alone. As a library, it leaves these to its host."""

import atexit
import ctypes
import gc
import os
import platform

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -2, -3, -8  # from malloc.h
_MALLOC = {_TRIM_THRESHOLD: 1 << 30, _TOP_PAD: 1 << 26, _MMAP_THRESHOLD: 1 << 30, _ARENA_MAX: 1}


def tune_process() -> None:
    # Millions of small objects are made, and next to no cycles.
    gc.set_threshold(100_000, 10, 10)
    atexit.register(gc.freeze)
    # By default each large array is mapped and unmapped on its own, which takes a sixth of a run's time.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:10000,muzzy_decay_ms:10000")  # for polars
    os.environ.setdefault("POLARS_THP", "1")
    for option, value in _MALLOC.items() if platform.libc_ver()[0] == "glibc" else ():
        ctypes.CDLL(None).mallopt(option, value)
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")  # only characters are looked up
    # The matrices are small, and BLAS's idle threads would spin on the cores that Neo4j needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

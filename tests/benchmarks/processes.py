"""What /proc says of a process."""

import ctypes
import os
import time
from pathlib import Path


def pss_mib(pid: int) -> float:
    """Of the process and all its descendants."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = " ".join(path.read_text() for path in lists)
    except OSError:
        return 0
    own = int(rollup.partition("Pss:")[2].split()[0]) if rollup else 0
    return own / 1024 + sum(pss_mib(int(child)) for child in children.split())


def cpu_ms(pid: int) -> float:
    """By the process's own clock, which also counts the threads that have ended."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value) * 1000

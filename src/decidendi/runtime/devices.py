"""Where a network runs."""

import ctypes
import os
import sys
from importlib import import_module
from importlib.util import find_spec

from decidendi.errors import DecidendiError

DEVICES = ("auto", "cpu", "cuda")


def choose_device(asked: str) -> str:
    """`cpu` or `cuda`. torch is imported only where a GPU's driver is installed."""
    check_device(asked)
    if asked != "cpu" and _has_driver() and find_spec("torch") and import_module("torch").cuda.is_available():
        return "cuda"
    if asked == "cuda":
        raise DecidendiError("device cuda needs an NVIDIA GPU and a CUDA build of torch: give auto or cpu")
    return "cpu"


def check_device(asked: str) -> None:
    if asked not in DEVICES:
        raise DecidendiError(f"unknown device {asked!r}: give {', '.join(DEVICES)}")


def core_count() -> int:
    """The cores that this process may use. OMP_NUM_THREADS limits them, as it does torch's."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(limit) or cores) if limit.isdecimal() else cores


def _has_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True

"""What differs between a GPU and a CPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor


@cache
def has_bf16(device: str) -> bool:
    """In hardware. torch also emulates it, hundreds of times slower than it runs fp32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


@contextmanager
def mixed_precision(device: str) -> Iterator[None]:
    if device == "cuda":
        # cuDNN's attention plans anew for every shape, and hardly two batches here have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
    with torch.autocast(device, torch.bfloat16, enabled=has_bf16(device)):
        yield


def send(array: NDArray[Any] | Tensor, device: str) -> Tensor:
    """Without waiting for the work that a GPU has yet to do."""
    tensor = torch.as_tensor(array)
    return tensor.pin_memory().to(device, non_blocking=True) if device == "cuda" else tensor


def working_memory(device: str) -> int:
    """The bytes that activations may take."""
    return torch.cuda.mem_get_info()[0] // 2 if device == "cuda" else 3 << 30

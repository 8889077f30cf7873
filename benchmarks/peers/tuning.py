"""What makes a transformers model faster, for each peer that can be given it."""

from contextlib import AbstractContextManager, nullcontext

import torch
from entrant import NotRunError

# Dropout of attention weights rules out the fast attention of a CPU, and decidendi leaves it out.
NO_ATTENTION_DROPOUT = {"attention_probs_dropout_prob": 0.0}


def need_cpu(device: str) -> None:
    if device != "cpu":
        raise NotRunError("dynamic int8 runs only on a CPU")


def has_bf16(device: str) -> bool:
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def need_bf16(device: str) -> None:
    if not has_bf16(device):
        raise NotRunError("this processor has no bf16, and torch's emulation is far slower than fp32")


def autocast(device: str, bf16: bool) -> AbstractContextManager:
    return torch.autocast(device, torch.bfloat16) if bf16 else nullcontext()


def in_precision(model: torch.nn.Module, precision: str, device: str) -> torch.nn.Module:
    """For prediction, in `fp32`, `int8` or `bf16`."""
    if precision == "int8":
        need_cpu(device)
        return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8)
    if precision == "bf16":
        need_bf16(device)
        return model.to(torch.bfloat16)
    return model


def freeze(bert: torch.nn.Module) -> None:
    """The layers that decidendi's defaults freeze on a CPU: all but the last."""
    bert.embeddings.requires_grad_(False)
    bert.encoder.layer[:-1].requires_grad_(False)


def tuned_training(device: str) -> str:
    return "no attention dropout" + (", bf16" if has_bf16(device) else "")

"""A plain loop over transformers, as a user would write it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

import torch
from entrant import OVERLAP, ROOM, STRIDE, Run, Setting, Work, enter
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from tuning import NO_ATTENTION_DROPOUT, autocast, freeze, has_bf16, in_precision, tuned_training


class Loop:
    """Without `padded`, only windows of one length share a pass."""

    def __init__(
        self, work: Work, batch: int, padded: bool, precision: str = "fp32", **config: float
    ) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(work.checkpoint)
        model = AutoModelForSequenceClassification.from_pretrained(work.checkpoint, **config)
        self.model = in_precision(model, precision, work.device).to(work.device)
        self._batch, self._padded, self._device = batch, padded, work.device

    def ids(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(texts, add_special_tokens=False).input_ids

    def windows(self, documents: list[list[int]]) -> list[tuple[int, list[int]]]:
        """Each with the place of its document."""
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return [
            (place, [first, *ids[start : start + ROOM], last])
            for place, ids in enumerate(documents)
            for start in range(0, max(len(ids) - OVERLAP, 1), STRIDE)
        ]

    def passes(self, windows: list[tuple[int, list[int]]]) -> Iterator[tuple[Tensor, Tensor]]:
        """The document and the logits of each window."""
        by_length = groupby(sorted(windows, key=lambda one: len(one[1])), key=lambda one: len(one[1]))
        for group in [windows] if self._padded else [list(own) for _, own in by_length]:
            for start in range(0, len(group), self._batch):
                places, ids = zip(*group[start : start + self._batch], strict=True)
                yield torch.tensor(places, device=self._device), self.logits(list(ids))

    def logits(self, windows: list[list[int]]) -> Tensor:
        inputs = self.tokenizer.pad({"input_ids": windows}, return_tensors="pt").to(self._device)
        return self.model(**inputs).logits.float()

    @torch.inference_mode()
    def probabilities(self, documents: list[list[int]]) -> Tensor:
        places, logits = map(torch.cat, zip(*self.passes(self.windows(documents)), strict=True))
        means = torch.stack([logits[places == place].mean(dim=0) for place in range(len(documents))])
        return means.softmax(dim=1)[:, 1].cpu()

    def __call__(self, texts: list[str]) -> Tensor:
        return self.probabilities(self.ids(texts))


def predict(work: Work) -> Iterator[Setting]:
    # The batch is that of transformers' Trainer.
    yield Setting("fp32, batch 8", "defaults", partial(Loop, work, 8, True))
    for size in (1, 4):
        yield Setting(f"int8, no padding, batch {size}", "tuned", partial(Loop, work, size, False, "int8"))
    yield Setting("bf16", "tuned", partial(Loop, work, *best_batch(work), "bf16"))


def best_batch(work: Work) -> tuple[int, bool]:
    return (64, True) if work.device == "cuda" else (4, False)


def trainer(work: Work, tuned: bool, frozen: bool = False) -> Run:
    loop = Loop(work, *best_batch(work), **NO_ATTENTION_DROPOUT) if tuned else Loop(work, 8, True)
    if frozen:
        freeze(loop.model.bert)
    if tuned and has_bf16(work.device):
        loop.model.forward = autocast(work.device, True)(loop.model.forward)
    step = 64 if tuned and work.device == "cuda" else 8

    def run(texts: list[str]) -> None:
        optimizer = torch.optim.AdamW(loop.model.train().parameters(), 5e-5, fused=True)
        windows = loop.windows(loop.ids(texts))
        for start in range(0, len(windows), step):
            for places, logits in loop.passes(windows[start : start + step]):
                (torch.nn.functional.cross_entropy(logits, places % 2, reduction="sum") / step).backward()
            torch.nn.utils.clip_grad_norm_(loop.model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()

    return run


def train(work: Work) -> Iterator[Setting]:
    name = tuned_training(work.device) + (", no padding" if work.device == "cpu" else "")
    yield Setting("fp32, batch 8", "defaults", partial(trainer, work, False))
    yield Setting(name, "tuned", partial(trainer, work, True))
    yield Setting(f"{name}, last layer alone", "frozen", partial(trainer, work, True, frozen=True))


if __name__ == "__main__":
    enter("transformers loop", predict=predict, train=train)

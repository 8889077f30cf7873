"""Continued masked-language-model training, which accustoms an encoder to a corpus's language."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor
from torch.nn import functional

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Bools, Ints
from decidendi.runtime.windows import Layout
from decidendi.training.encoders import load_encoder
from decidendi.training.loop import Schedule, run_epochs
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.transformer.learner import decay_groups
from decidendi.training.transformer.passes import padded_lengths, pass_tokens, plan_passes
from decidendi.training.transformer.precision import mixed_precision, send
from decidendi.training.transformer.settings import WindowSettings

_UNMASKED = -1


def pretrain(
    job: Job, settings: WindowSettings, model: Any, layout: Layout, train: Shelf[list[Ints]]
) -> None:
    """Change `model`'s weights, from the training cases alone."""
    if type(model.config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        raise DecidendiError(f"pretraining: {model.config.model_type} is not a masked language model")
    learner, own = MaskedLearner(job, settings, layout, train), settings.pretraining
    job.progress.note(f"Masked-language-model training on {len(learner):,} windows.")
    schedule = Schedule(own.epochs, own.batch_size, patience=own.epochs, clip=1.0)
    run_epochs(learner, schedule, replace(job, validation=job.validation.take([])))
    learnt = learner.network.base_model.state_dict()
    model.load_state_dict({name: learnt.get(name, old) for name, old in model.state_dict().items()})


class MaskedLearner:
    def __init__(self, job: Job, settings: WindowSettings, layout: Layout, train: Shelf[list[Ints]]) -> None:
        self.network, tokenizer = load_encoder(settings.encoder, transformers.AutoModelForMaskedLM)
        if tokenizer.mask_token_id is None:
            raise DecidendiError(f"pretraining: the tokenizer of {settings.encoder!r} has no mask token")
        self.network.to(job.device)
        self._mask_id, self._vocabulary = tokenizer.mask_token_id, len(tokenizer)
        self._settings, self._layout, self._train, self._device = settings, layout, train, job.device
        framing = layout.size - layout.room
        self._items = [
            (row, place)
            for row, windows in enumerate(train)
            for place, window in enumerate(windows)
            if len(window) > framing
        ]

    def __len__(self) -> int:
        return len(self._items)

    def parameter_groups(self) -> list[dict[str, Any]]:
        settings = self._settings
        return decay_groups(
            self.network.parameters(), settings.pretraining.learning_rate, settings.weight_decay
        )

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        items = [self._items[index] for index in batch]
        shown, hidden = zip(
            *(self.corrupt(self._train[row][place], random) for row, place in items), strict=True
        )
        count = sum(int((one != _UNMASKED).sum()) for one in hidden)
        lengths = padded_lengths(self._layout, shown)
        for group in plan_passes(lengths, pass_tokens(self._device), self._device == "cuda"):
            ids, mask = self._layout.pad([shown[index] for index in group])
            answers = np.where(mask, self._layout.pad([hidden[index] for index in group])[0], _UNMASKED)
            torch.autograd.backward(self._loss(ids, mask, answers) / count)

    def validation_scores(self) -> Tensor:
        raise NotImplementedError("pretraining runs for all its epochs")

    def corrupt(self, window: Ints, random: np.random.Generator) -> tuple[Ints, Ints]:
        """What the model sees and what it must find. As in BERT, 80% of the chosen tokens become the mask,
        10% become another token and 10% stay.
        """
        own = np.arange(len(self._layout.prefix), len(window) - len(self._layout.suffix))
        chosen = random.choice(
            own, max(1, round(self._settings.pretraining.masked * len(own))), replace=False
        )
        draws, others = random.random(len(chosen)), random.integers(self._vocabulary, size=len(chosen))
        shown, hidden = window.copy(), np.full_like(window, _UNMASKED)
        shown[chosen] = np.select([draws < 0.8, draws < 0.9], [self._mask_id, others], window[chosen])
        hidden[chosen] = window[chosen]
        return shown, hidden

    def _loss(self, ids: Ints, mask: Bools, answers: Ints) -> Tensor:
        device, places = self._device, np.nonzero(answers != _UNMASKED)
        rows, columns = (send(np.ascontiguousarray(axis), device) for axis in places)
        # The layer that scores the whole vocabulary is given the chosen tokens only.
        hook = self.network.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0][rows, columns]
        )
        with hook, mixed_precision(device):
            logits = self.network(
                input_ids=send(ids, device), attention_mask=send(mask, device).long()
            ).logits
        return functional.cross_entropy(logits.float(), send(answers[places], device), reduction="sum")

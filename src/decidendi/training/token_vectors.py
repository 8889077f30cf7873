"""A tokenizer, and a small vector for each of its tokens to start training from."""

from pathlib import Path

import torch
from torch import Tensor

from decidendi.runtime import tokens
from decidendi.training.encoders import load_encoder, save_tokenizer


def pretrained_vectors(encoder: str, dimensions: int, folder: Path) -> Tensor:
    """Write the encoder's tokenizer to `folder`, and return its input embeddings, cut down by PCA."""
    model, tokenizer = load_encoder(encoder)
    backend = tokenizer.backend_tokenizer
    save_tokenizer(backend, folder / tokens.FILE)
    vectors = model.get_input_embeddings().weight.detach()[: backend.get_vocab_size()].float()
    vectors = vectors - vectors.mean(dim=0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes.flip(1)[:, :dimensions]
    # The first row is for BREAK.
    return torch.nn.functional.pad(
        vectors / vectors.std(), (0, 0, 1, backend.get_vocab_size() - len(vectors))
    )

"""A tokenizer, and a vector for each of its tokens to start training from."""

import math
from collections import Counter
from collections.abc import Mapping

import torch
from tokenizers import Tokenizer, models, trainers
from torch import Tensor

from decidendi.runtime import tokens
from decidendi.training.encoders import load_encoder, save_tokenizer
from decidendi.training.recipe import Job

_SAMPLED_CASES, _JUDGED_CASES = 2000, 50
# Beyond either, the vocabulary was made for another language.
_MOST_UNKNOWN, _MOST_PIECES = 0.02, 1.35
_OWN_SIZE = 30_000
_UNKNOWN = "[UNK]"


def pretrained_vectors(encoder: str, job: Job) -> Tensor:
    """Write a tokenizer to the job's folder, and return its vectors: the encoder's, on their principal axes.

    The tokenizer is the encoder's own where that covers the training cases, and is else trained on them.
    """
    model, tokenizer = load_encoder(encoder)
    backend = tokenizer.backend_tokenizer
    save_tokenizer(backend, job.folder / tokens.FILE)
    vectors = model.get_input_embeddings().weight.detach()[: backend.get_vocab_size()].float()
    vectors = vectors - vectors.mean(dim=0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    vectors = torch.nn.functional.pad(
        vectors @ axes.flip(1) / vectors.std(), (0, 0, 0, backend.get_vocab_size() - len(vectors))
    )
    unknown = tokenizer.unk_token_id
    if not covers(backend, unknown, _word_counts(job, _JUDGED_CASES)):
        job.progress.note(f"The vocabulary of {encoder} does not cover these cases: training one on them.")
        own = _train_tokenizer(job)
        save_tokenizer(own, job.folder / tokens.FILE)
        vectors = _carried_over(vectors, backend, unknown, own, job.seed)
    # The first row is for BREAK.
    return torch.nn.functional.pad(vectors, (0, 0, 1, 0))


def covers(tokenizer: Tokenizer, unknown: int | None, words: Mapping[str, int]) -> bool:
    """Whether few of the words are lost, and the rest are not cut to pieces."""
    pieces = [(_pieces(tokenizer, word), count) for word, count in words.items()]
    total = sum(words.values())
    return (
        sum(count for ids, count in pieces if unknown in ids) <= _MOST_UNKNOWN * total
        and sum(len(ids) * count for ids, count in pieces) <= _MOST_PIECES * total
    )


def _pieces(tokenizer: Tokenizer, word: str) -> list[int]:
    ids: list[int] = tokenizer.encode(" " + word, add_special_tokens=False).ids
    return ids


def _texts(job: Job, most: int) -> list[str]:
    """Training cases at even steps."""
    prepared = job.train.prepared
    sample = prepared.take(range(0, len(prepared), math.ceil(len(prepared) / most)))
    return [one.text.encode(errors="replace").decode() for one in sample]


def _word_counts(job: Job, most: int) -> Counter[str]:
    """Without numbers and marks, which tell nothing of the language."""
    _, splitter = tokens.word_splitting()
    words = (word for text in _texts(job, most) for word, _ in splitter.pre_tokenize_str(text))
    return Counter(word for word in words if word[0].isalpha())


def _train_tokenizer(job: Job) -> Tokenizer:
    # Plain BPE breaks ties by id. With a prefix such as WordPiece's "##", ids follow a hash table's order.
    tokenizer = Tokenizer(models.BPE(unk_token=_UNKNOWN))
    tokenizer.normalizer, tokenizer.pre_tokenizer = tokens.word_splitting()
    trainer = trainers.BpeTrainer(
        vocab_size=_OWN_SIZE, min_frequency=3, special_tokens=[_UNKNOWN], show_progress=False
    )
    tokenizer.train_from_iterator(_texts(job, _SAMPLED_CASES), trainer)
    return tokenizer


def _carried_over(
    vectors: Tensor, theirs: Tokenizer, unknown: int | None, own: Tokenizer, seed: int
) -> Tensor:
    """A new token starts from the encoder's pieces of it or, where the encoder has none, from noise."""
    carried = vectors.std(dim=0) * torch.randn(
        own.get_vocab_size(), vectors.shape[1], generator=torch.Generator().manual_seed(seed)
    )
    for token, index in own.get_vocab().items():
        if (ids := _pieces(theirs, token)) and unknown not in ids:
            carried[index] = vectors[ids].sum(dim=0) / math.sqrt(len(ids))
    return carried

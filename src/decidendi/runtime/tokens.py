"""Sentences become token ids, for the models that read no further than a few words around each."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers

from decidendi.documents.words import UNSPACED
from decidendi.runtime.arrays import Ints

FILE = "tokenizer.json"
BREAK = 0
"""The id that ends each sentence. The tokenizer's own ids are shifted up by one to make room."""

_MOST_CACHED = 50_000
_LONGEST_CACHED = 40


@dataclass(frozen=True)
class Tokens:
    ids: Ints
    """Every sentence's tokens, each sentence followed by one BREAK."""

    @property
    def lengths(self) -> Ints:
        """The count of tokens in each sentence, without its BREAK."""
        return np.diff(np.flatnonzero(self.ids == BREAK), prepend=-1) - 1

    @property
    def sentence(self) -> Ints:
        """The sentence that each token belongs to."""
        breaks = self.ids == BREAK
        sentence: Ints = np.cumsum(breaks) - breaks
        return sentence


def read_tokenizer(path: Path) -> Tokenizer:
    """A tokenizer that never cuts or pads, whatever its file asks for."""
    tokenizer = Tokenizer.from_str(path.read_text(encoding="utf-8"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "[SEP]" in a case is text like any other.
    tokenizer.encode_special_tokens = True
    return tokenizer


def word_splitting() -> tuple[normalizers.Normalizer, pre_tokenizers.PreTokenizer]:
    """Words in lower case, for any language: a mark, or a character of an unspaced script, stands alone."""
    alone = pre_tokenizers.Split(Regex(rf"[{UNSPACED}]|[^\w\s]"), "isolated")
    return (
        normalizers.Sequence([normalizers.NFKC(), normalizers.Replace("’", "'"), normalizers.Lowercase()]),
        pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), alone]),
    )


class WordCache(dict[str, bytes]):
    """Tokenises each distinct word once. Cases repeat their words, so most are a dictionary look-up."""

    def ids(self, word: str) -> list[int]:
        raise NotImplementedError

    def __missing__(self, word: str) -> bytes:
        packed = array("i", [i + 1 for i in self.ids(word.encode(errors="replace").decode())]).tobytes()
        if len(word) <= _LONGEST_CACHED:
            if len(self) >= _MOST_CACHED:
                # The words that came first are mostly the commonest, so the later half goes.
                for later in list(self)[_MOST_CACHED // 2 :]:
                    self.pop(later, None)
            self[word] = packed
        return packed

    def tokens(self, sentences: Sequence[str]) -> Tokens:
        look_up, end = self.__getitem__, array("i", [BREAK]).tobytes()
        packed = b"".join([b"".join(map(look_up, sentence.split())) + end for sentence in sentences])
        return Tokens(np.frombuffer(packed, dtype=np.intc))


class WordTokenizer(WordCache):
    def __init__(self, path: Path) -> None:
        self._tokenizer = read_tokenizer(path)
        self.size: int = self._tokenizer.get_vocab_size() + 1

    def ids(self, word: str) -> list[int]:
        # The space marks a word's start for byte-level vocabularies; the others drop it.
        ids: list[int] = self._tokenizer.encode(" " + word, add_special_tokens=False).ids
        return ids

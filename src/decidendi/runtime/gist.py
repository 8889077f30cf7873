"""What a text is about, from what its words mean. It carries short texts, and words that no court uses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.ngrams import Ngrams, packed, single_keys, unpacked
from decidendi.runtime.tokens import Tokens

FILE = "gist.safetensors"


@dataclass(frozen=True)
class Words(Ngrams):
    """A document's vector is a weighted mean of its tokens, which counts for more the shorter the text is."""

    usual: float
    """The sum of a usual training case's values. A text with a tenth of it counts about twice."""

    def occurrences(self, tokens: Tokens) -> tuple[Ints, Ints]:
        return single_keys(tokens)

    def _size(self, values: Floats) -> Floats:
        return values

    def _scale(self, size: Floats) -> Floats:
        # The addition keeps a sentence or two from counting without bound.
        scale: Floats = self.usual**0.5 * (size + self.usual / 25) ** -1.5
        return scale


@dataclass(frozen=True)
class Gist:
    words: Words
    table: Floats
    """[tokens, len(columns)]: what each token says for each label."""
    columns: Ints
    """The scores that it adds to."""

    def save(self, folder: Path) -> None:
        own = {"usual": np.array([self.words.usual]), "columns": self.columns}
        save_file(self.words.arrays() | packed(self.table) | own, folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> "Gist":
        arrays = load_file(folder / FILE)
        return cls(
            Words(arrays["keys"], arrays["idf"], arrays["usual"].item()), unpacked(arrays), arrays["columns"]
        )

    def add(self, scores: Floats, tokens: Tokens) -> None:
        scores[self.columns] += self.words.project(tokens, self.table)

    def add_occluded(self, scores: Floats, tokens: Tokens) -> None:
        scores[:, self.columns] += self.words.project_occluded(tokens, self.table)

"""Features for a court's own reasoning, where turns of phrase say more than topics, and the end says most."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.ngrams import Ngrams
from decidendi.runtime.tokens import BREAK, Tokens

# Odd, so that multiplying by it loses nothing when the product wraps round.
_MIXER = np.int64(0x2545F4914F6CDD1D)
_LONGEST_IN_CONTEXT = 3
# Once is nearly as telling as often.
_POWER = 0.35


def phrase_keys(tokens: Tokens, longest: int) -> list[tuple[Ints, Ints]]:
    """For each length from 1, the phrases' hashes and their first tokens. None spans a sentence's end."""
    ids = tokens.ids.astype(np.int64)
    firsts: Ints = np.flatnonzero(ids != BREAK)
    found: list[tuple[Ints, Ints]] = [(ids[firsts], firsts)]
    for length in range(1, longest):
        keys, firsts = found[-1]
        goes_on = ids[firsts + length] != BREAK
        found.append((keys[goes_on] * _MIXER + ids[firsts[goes_on] + length], firsts[goes_on]))
    return found


@dataclass(frozen=True)
class Phrases(Ngrams):
    """A document's vector holds count ** 0.35 * idf for each known phrase, scaled to unit length.

    Here `idf` is how unevenly the phrase falls between the labels. A phrase counts for less the further it
    stands from the end, and a masked sentence keeps its place, so masking changes no other sentence's counts.
    """

    longest: int
    end_tokens: int
    """So far from the end, a phrase counts for half."""
    cues: Ints
    """[cues, 2]: a context's number, and a phrase that puts a sentence in it.

    There the short phrases count again, as features of their own: "was right" is good news for the
    respondent when it is said of the High Court, and bad when it is said of the appellant.
    """

    def arrays(self) -> dict[str, Ints | Floats]:
        return super().arrays() | {"form": np.array([self.longest, self.end_tokens]), "cues": self.cues}

    def occurrences(self, tokens: Tokens) -> tuple[Ints, Ints]:
        by_length = phrase_keys(tokens, self.longest)
        keys, firsts = (np.concatenate(part) for part in zip(*by_length, strict=True))
        short = sum(len(of_length) for of_length, _ in by_length[:_LONGEST_IN_CONTEXT])
        sentence = tokens.sentence[firsts]
        all_keys, all_firsts = [keys], [firsts]
        for context in np.unique(self.cues[:, 0]):
            cued = np.zeros(len(tokens.lengths), dtype=bool)
            for cue in self.cues[self.cues[:, 0] == context, 1]:
                cued[sentence[keys == cue]] = True
            inside = np.flatnonzero(cued[sentence[:short]])
            # No token has a negative id, so this is no longer phrase's key.
            all_keys.append(keys[inside] * _MIXER - 1 - context)
            all_firsts.append(firsts[inside])
        return np.concatenate(all_keys), np.concatenate(all_firsts)

    def _amounts(self, tokens: Tokens, firsts: Ints) -> Floats:
        amounts: Floats = self.end_tokens / (self.end_tokens + len(tokens.ids) - firsts)
        return amounts

    def _weigh(self, features: Ints, counts: Floats) -> Floats:
        values: Floats = np.maximum(counts, 0) ** _POWER * self.idf[features]
        return values


def stored_ngrams(arrays: Mapping[str, Any]) -> Ngrams:
    """The features that `arrays()` stored."""
    if "form" not in arrays:
        return Ngrams(arrays["keys"], arrays["idf"])
    longest, end_tokens = arrays["form"].tolist()
    return Phrases(arrays["keys"], arrays["idf"], longest, end_tokens, arrays["cues"])

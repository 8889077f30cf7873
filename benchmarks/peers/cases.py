"""The cases that are timed: from the train and dev splits of the 2019 ECHR corpus, in a seeded order."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from entrant import OVERLAP, STRIDE
from transformers import AutoTokenizer

import decidendi
from decidendi.corpora.options import CorpusOptions
from decidendi.courts.preparation import prepare

Row = dict[str, str]


class Cases:
    def __init__(self, data: Path, encoder: str) -> None:
        options = CorpusOptions(task="published", labels=("outcome",))
        self._corpus = decidendi.load_corpus(data / "ecthr" / "ECHR_Dataset.zip", options)
        self._tokenizer = AutoTokenizer.from_pretrained(encoder, model_max_length=10**9)

    def rows(self, split: str, fewest: int = 1, most: int = 10**9) -> Iterator[Row]:
        """Those of so many words. A text is what a model reads of its case, so all entrants read as much."""
        cases = self._corpus.split(split)
        for case in random.Random(0).sample(cases, len(cases)):
            if fewest <= len(case.read_text().split()) <= most and (
                text := prepare(case.document, self._corpus.court).text
            ):
                yield {"text": text, "label": str(case.gold["outcome"])}

    def near(self, words: int, count: int) -> list[str]:
        """Texts within a tenth of so many words, which every entrant cuts into the same windows."""
        texts = (row["text"] for row in self.rows("train", int(0.9 * words), int(1.3 * words)))
        # simpletransformers adds a window for a tail that the window before it already holds.
        alike = (
            text
            for text in texts
            if abs(len(text.split()) - words) <= words / 10 and self.tokens([text]) % STRIDE > OVERLAP
        )
        return list(islice(alike, count))

    def tokens(self, texts: list[str]) -> int:
        return sum(map(len, self._tokenizer(texts, add_special_tokens=False).input_ids))

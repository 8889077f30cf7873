"""Rebuild the word list with which a bundled model screens its input. Needs the train extra.

python benchmarks/screening/build.py --data DIR
"""

import argparse
import gzip
import random
import re
from collections import Counter
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import texts
from sklearn.linear_model import LogisticRegression

from decidendi.runtime.screening import GRAMMAR, WORDS, shares
from decidendi.training.encoders import DEFAULT_ENCODER, load_encoder

# The encoder's vocabulary has these from names and titles.
FOREIGN = (
    "al alla au aux avec con da dans das de dei del dell della dem den der des di du e ein el en est et "
    "il im la las le les lo los ma mit na ne ni och op para par pas por que qui se si sur te un una und une "
    "van von y za zu"
)
IDLE = (
    "a an in on as me i s t us so if no up out into over about will would can did do then than when there "
    "all one two three after who what"
)
SILENT = GRAMMAR | set(IDLE.split())
NOT_ABOUT_A_SUBJECT = ("account", "language", "no prose")


def word_vectors(cases: list[str]) -> tuple[list[str], np.ndarray]:
    """The encoder's whole words and the cases' common ones, and its input vector for each."""
    model, tokenizer = load_encoder(DEFAULT_ENCODER)
    common = Counter(word for case in cases for word in set(re.findall(r"\b[a-z]+\b", case)))
    known = {word for word in tokenizer.get_vocab() if re.fullmatch("[a-z]+", word)}
    words = (known | {word for word, count in common.items() if count >= 4}) - set(FOREIGN.split())
    ordered = sorted(words)
    table = model.get_input_embeddings().weight.detach().numpy()
    pieces = tokenizer(ordered, add_special_tokens=False)["input_ids"]
    vectors = np.array([table[ids].mean(axis=0) for ids in pieces])
    return ordered, vectors - vectors.mean(axis=0)


def examples(cases: list[str]) -> list[tuple[list[str], bool, float]]:
    """Groups of texts, whether they are about a case, and each group's weight in all."""
    chance, fictional = random.Random(0), texts.fictional(held_out=False)
    long_enough = ([one for one in texts.sentences(case) if len(one) > 60] for case in cases)
    others = [text for kind, some in fictional.items() if kind not in NOT_ABOUT_A_SUBJECT for text in some]
    manual = [one for _, page in sorted(topics.items()) for one in page.split("\n\n") if len(one) > 150]
    return [
        (fictional["account"], True, 60),
        (texts.dev_accounts(), True, 60),
        ([chance.choice(sentences) for sentences in long_enough if sentences], True, 40),
        (others, False, 90),
        (chance.sample(manual, 600), False, 30),
        *(
            ([" ".join(chance.sample(words.split(), 3)) for _ in range(600)], side == "for", 60)
            for side, words in texts.sections("words.txt").items()
        ),
    ]


def word_weights(cases: list[str], words: list[str], vectors: np.ndarray) -> np.ndarray:
    """Log-odds that are linear in the mean of the words' vectors are the mean of a weight for each."""
    place = {word: index for index, word in enumerate(words) if word not in SILENT}
    rows, labels, weights = [], [], []
    for group, is_case, weight in examples(cases):
        for text in group:
            if found := shares(Counter(word for word in re.findall("[a-z]+", text.lower()) if word in place)):
                rows.append(sum(share * vectors[place[word]] for word, share in found.items()))
                labels.append(is_case)
                weights.append(weight / len(group))
    log_odds = LogisticRegression(C=30, max_iter=1000).fit(rows, labels, weights).decision_function(vectors)
    tenths = np.copysign(np.maximum(np.abs(10 * log_odds).round(), 1), log_odds)
    return np.where([word in place for word in words], tenths, 0).astype(int)


def write(words: list[str], weights: np.ndarray) -> None:
    table = "".join(f"{word}\t{weight}\n" for word, weight in zip(words, weights, strict=True))
    WORDS.write_bytes(gzip.compress(table.encode(), mtime=0))
    print(f"{len(words):,} words, {WORDS.stat().st_size // 1000} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    cases = texts.learnt_cases(parser.parse_args().data)
    words, vectors = word_vectors(cases)
    write(words, word_weights(cases, words, vectors))


if __name__ == "__main__":
    main()

"""How far two texts agree, by the definitions of the ILDC paper (Malik et al. 2021).

Its ROUGE is that of the package `rouge` 1.0.0, whose quirks are kept so that figures can be compared.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

METRICS = {
    "plain_rouge_2": "plain ROUGE-2",
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "bleu": "BLEU",
    "meteor": "METEOR",
    "jaccard": "Jaccard",
    "overlap_min": "overlap min",
    "overlap_max": "overlap max",
}

_WORD = re.compile(r"\w+")


def plain_pairs(text: str) -> Counter[Hashable]:
    """The bigrams of the lower-cased words, punctuation aside."""
    return Counter(pairwise(_WORD.findall(text.lower())))


class Excerpt:
    """A text, divided once in each of the ways that the metrics need."""

    def __init__(self, text: str) -> None:
        text = text.lower()
        self.sentences = [" ".join(piece.split()).split(" ") for piece in text.split(".") if piece]
        self.rouge = _ngrams(list(chain.from_iterable(self.sentences)))
        self.treebank = _ngrams(_tokenizer()(text))
        self.plain_pairs = plain_pairs(text)
        self.words = text.split()


def agreement(candidate: Excerpt, reference: Excerpt) -> dict[str, float]:
    """Every one of `METRICS`, each from 0 to 1."""
    if not candidate.words or not reference.words:
        return dict.fromkeys(METRICS, 0.0)
    ours, theirs = candidate.treebank[0].keys(), reference.treebank[0].keys()
    shared = len(ours & theirs)
    in_order = len(_words_in_order(candidate.sentences, reference.sentences))
    return {
        "plain_rouge_2": f_measure(candidate.plain_pairs, reference.plain_pairs),
        "rouge_1": f_measure(candidate.rouge[0], reference.rouge[0]),
        "rouge_2": f_measure(candidate.rouge[1], reference.rouge[1]),
        "rouge_l": 2 * in_order / max(len(candidate.rouge[0]) + len(reference.rouge[0]), 1),
        "bleu": _bleu(candidate, reference),
        "meteor": _meteor(candidate.words, reference.words),
        "jaccard": shared / len(ours | theirs),
        "overlap_min": shared / min(len(ours), len(theirs)),
        "overlap_max": shared / max(len(ours), len(theirs)),
    }


def f_measure(ours: Counter[Hashable], theirs: Counter[Hashable]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _ngrams(tokens: Sequence[str]) -> tuple[Counter[Hashable], Counter[Hashable]]:
    return Counter(tokens), Counter(pairwise(tokens))


@cache
def _tokenizer() -> Callable[[str], list[str]]:
    """NLTK's `word_tokenize`, with an untrained sentence splitter in place of the one that it downloads."""
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    sentences, words = PunktSentenceTokenizer(), NLTKWordTokenizer()
    return lambda text: [word for one in sentences.tokenize(text) for word in words.tokenize(one)]


@cache
def _stemmer() -> Callable[[str], str]:
    from nltk.stem import PorterStemmer

    return lru_cache(maxsize=100_000)(PorterStemmer().stem)


def _bleu(candidate: Excerpt, reference: Excerpt) -> float:
    precisions = (
        (ours & theirs).total() / max(ours.total(), 1)
        for ours, theirs in zip(candidate.treebank, reference.treebank, strict=True)
    )
    brevity = math.exp(min(0, 1 - reference.treebank[0].total() / candidate.treebank[0].total()))
    return brevity * math.sqrt(math.prod(precisions))


def _meteor(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """Words are matched from the end, as NLTK does: exactly, then by stem. WordNet would be a download."""
    matches: dict[int, int] = {}
    for form in (str, _stemmer()):
        taken, free = set(matches.values()), defaultdict(list)
        for place, word in enumerate(theirs):
            if place not in taken:
                free[form(word)].append(place)
        for place in reversed(range(len(ours))):
            if place not in matches and (places := free.get(form(ours[place]))):
                matches[place] = places.pop()
    if not matches:
        return 0.0
    chunks = sum(matches.get(place - 1) != other - 1 for place, other in matches.items())
    mean = len(matches) / (0.9 * len(theirs) + 0.1 * len(ours))
    return mean * (1 - 0.5 * (chunks / len(matches)) ** 3)


def _words_in_order(ours: Sequence[Sequence[str]], theirs: Sequence[Sequence[str]]) -> set[str]:
    """The words of the longest common subsequence of any two sentences."""
    found: set[str] = set()
    vocabularies = [set(sentence) for sentence in theirs]
    for sentence in ours:
        wanted = set(sentence) - found
        for other, vocabulary in zip(theirs, vocabularies, strict=True):
            # Most pairs of sentences share no word that is still missing.
            if not wanted.isdisjoint(vocabulary):
                found.update(common_subsequence(other, sentence))
                wanted -= found
    return found


def common_subsequence(reference: Sequence[str], candidate: Sequence[str]) -> Iterable[str]:
    """A longest one, from its end. Each row of the usual table is one integer (Hyyrö 2004).

    A row's bit is set where the row does not rise, and there the trace steps back in the candidate.
    """
    places: dict[str, int] = defaultdict(int)
    for place, word in enumerate(candidate):
        places[word] |= 1 << place
    rows = [(1 << len(candidate)) - 1]
    for word in reference:
        matched = rows[-1] & places[word]
        rows.append(((rows[-1] + matched) | (rows[-1] - matched)) & rows[0])
    row, column = len(reference), len(candidate)
    while row and column:
        if reference[row - 1] == candidate[column - 1]:
            row, column = row - 1, column - 1
            yield reference[row]
        elif rows[row] >> (column - 1) & 1:
            column -= 1
        else:
            row -= 1

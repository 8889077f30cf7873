import pytest

from decidendi.corpora.duplicates import Sketch, exact_copies, near_copies
from decidendi.corpora.ruling_wording import find_ruling_wording


def test_copies_and_near_copies(toy):
    texts = [toy.text(sentences=40, seed=seed) for seed in range(30)] + ["", "Short.", "Brief."]
    texts += [texts[0].upper().replace("\n", "\xa0"), texts[1] + " One more sentence.", texts[2][:400]]
    sketches = list(map(Sketch.of, texts))
    assert exact_copies(sketches) == [[0, 33]]
    assert near_copies(sketches, [None] * len(texts)) == [[0, 33], [1, 34]]


@pytest.mark.parametrize(("others", "labels", "found"), [(0, "aa", 0), (200, "ab", 0), (200, "aa", 1)])
def test_a_template_is_large_or_has_mixed_labels(toy, others, labels, found):
    texts = [f"{toy.text(sentences=40)} File {number}." for number in range(8)]
    texts += [toy.text(seed=seed + 1) for seed in range(others)]
    assert len(near_copies(list(map(Sketch.of, texts)), [*labels * 4, *"a" * others])) == found


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("FOR THESE REASONS, THE\nCOURT holds", "for these reasons, the court"),
        ("There has thus been no violation of Article 8.", "there has thus been no violation of article"),
        ("The appeal is, accordingly, dismissed.", "appeal is, accordingly, dismissed"),
        ("We, therefore, allow the appeal.", "we, therefore, allow the appeal"),
        ("No costs.\nAppeals allowed.\n", "appeals allowed"),
        ("For these reasons, the Court of Appeal upheld the sentence.", None),
        ("His appeal was dismissed. He had his appeal allowed in May.", None),
    ],
)
def test_ruling_wording(text, wording):
    assert find_ruling_wording(text) == wording

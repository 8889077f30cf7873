import numpy as np
import pytest
import torch

from decidendi.corpora.corpus import Case
from decidendi.runtime.gist import Gist
from decidendi.runtime.tokens import BREAK, Tokens, WordCache
from decidendi.training.examples import Examples
from decidendi.training.scan.gist import fit_gist
from decidendi.training.shelf import Shelf

MOSQUE, TEMPLE, HOUSE, COTTAGE, IDLE = 1, 2, 3, 4, 399


class EveryWordIdle(WordCache):
    def ids(self, word):
        return [IDLE - 1]


def tokens(*ids):
    return Tokens(np.array([*ids, BREAK], dtype=np.intc))


@pytest.fixture(scope="module")
def gist(tmp_path_factory):
    """Learnt from cases about a mosque or a house. No case has the word that means nearly the same."""
    vectors = torch.randn(400, 64, generator=torch.Generator().manual_seed(0))
    vectors[[TEMPLE, COTTAGE]] = vectors[[MOSQUE, HOUSE]] + 0.3 * vectors[[TEMPLE, COTTAGE]]
    random, faith = np.random.default_rng(0), np.arange(300) % 5 == 0
    documents = Shelf(tokens(*[MOSQUE if one else HOUSE] * 5, *random.integers(5, 400, 20)) for one in faith)
    gold = np.column_stack([faith, faith, ~faith, np.zeros_like(faith)])
    examples = Examples([Case(str(n), str, {}) for n in range(300)], Shelf(), gold, np.ones_like(gold))
    folder = tmp_path_factory.mktemp("gist")
    fit_gist(documents, examples, EveryWordIdle(), vectors, torch.tensor([0, 1.0, 1.0, 1.0])).save(folder)
    return Gist.load(folder)


def scores(gist, *ids):
    found = np.zeros(4)
    gist.add(found, tokens(*ids))
    return found


def test_a_word_that_no_case_had_counts_as_its_meaning_does(gist):
    temple, cottage = scores(gist, TEMPLE, 7, 8), scores(gist, COTTAGE, 7, 8)
    assert temple[1] > 1 > 0 > cottage[1]
    assert cottage[2] > 0 > temple[2]


def test_it_leaves_alone_a_column_not_asked_for_and_a_label_that_no_case_has(gist):
    assert scores(gist, TEMPLE)[[0, 3]].tolist() == [0, 0]


def test_it_counts_for_less_in_a_longer_text_and_for_nothing_in_an_empty_one(gist):
    assert scores(gist, TEMPLE)[1] > 1.5 * scores(gist, *[TEMPLE] * 10_000)[1] > 0
    assert not scores(gist).any()


def test_a_word_of_no_subject_counts_for_nothing(gist):
    np.testing.assert_allclose(scores(gist, TEMPLE, IDLE, IDLE), scores(gist, TEMPLE))

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from decidendi.errors import DecidendiError
from decidendi.runtime import devices
from decidendi.runtime.vector_cache import VectorCache
from decidendi.runtime.windows import Layout, Windowed


@st.composite
def documents(draw):
    size = draw(st.integers(3, 30))
    layout = Layout(size=size, overlap=draw(st.integers(0, size - 3)), prefix=[-1], suffix=[-2], pad_id=-3)
    bounds = np.cumsum([0, *draw(st.lists(st.integers(0, 40), max_size=8))])
    return Windowed(layout, np.arange(bounds[-1]), bounds)


@given(documents())
def test_every_token_is_in_some_window_and_every_window_adds_one(cut):
    seen = set()
    for window in cut.windows():
        assert len(window) <= cut.layout.size
        assert (window[0], window[-1]) == (-1, -2)
        own = set(window[1:-1].tolist())
        assert own - seen or not len(cut.ids)
        assert len(own & seen) == (cut.layout.overlap if seen else 0)
        seen |= own
    assert seen == set(cut.ids.tolist())


@given(documents())
def test_masking_a_sentence_changes_just_the_windows_that_hold_it(cut):
    for sentence in range(len(cut.bounds) - 1):
        own = range(*cut.bounds[sentence : sentence + 2])
        for place, window in enumerate(cut.windows()):
            left = [token for token in window.tolist() if token not in own]
            holds = len(left) < len(window)
            assert (place in cut.windows_of(sentence)) == holds
            assert cut.without(place, range(sentence, sentence + 1)).tolist() == left
            assert not own or (sentence in cut.sentences_of(place)) == holds


@pytest.mark.parametrize(
    ("way", "short"), [({}, [7, 0]), ({"pad_left": True}, [0, 7]), ({"fixed_length": True}, [7, 0, 0])]
)
def test_padding(way, short):
    layout = Layout(size=3, overlap=0, prefix=[], suffix=[], pad_id=0, **way)
    ids, mask = layout.pad([np.array([5, 6]), np.array([7])])
    assert ids[1].tolist() == short
    assert (mask == (ids != 0)).all()


def test_the_cache_computes_each_document_once_for_each_encoder(tmp_path):
    asked = []

    def compute(documents):
        asked.extend(documents)
        return [np.full((2, 3), len(one[0]), dtype=np.float32) for one in documents]

    def get(weights, documents):
        (tmp_path / "weights").write_text(weights)
        return VectorCache(tmp_path, "cpu", [tmp_path / "weights"]).get(documents, compute)

    get("old", [["Secret."], ["Secret."]])
    assert [one[0, 0] for one in get("old", [["Hm."], ["Secret."]])] == [3, 7]
    get("new", [["Secret."]])
    assert asked == [["Secret."], ["Hm."], ["Secret."]]


def test_devices(monkeypatch):
    monkeypatch.setattr(devices, "_has_driver", lambda: False)
    assert devices.choose_device("auto") == "cpu"
    with pytest.raises(DecidendiError, match="needs an NVIDIA GPU"):
        devices.choose_device("cuda")
    with pytest.raises(DecidendiError, match="unknown device 'tpu'"):
        devices.choose_device("tpu")

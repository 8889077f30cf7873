from decidendi.runtime.classical import HashedWords


def test_a_full_cache_stays_bounded_and_gives_the_same_tokens(monkeypatch):
    sentences = ["the " + " ".join(f"w{n}" for n in range(50))] * 2
    expected = HashedWords().tokens(sentences).ids.tolist()
    monkeypatch.setattr("decidendi.runtime.tokens._MOST_CACHED", 10)
    words = HashedWords()
    assert words.tokens(sentences).ids.tolist() == expected
    assert "the" in words
    assert len(words) <= 10

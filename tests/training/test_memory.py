import gc
import json
import tracemalloc

import pytest

import decidendi
from decidendi.training import loop


@pytest.mark.parametrize("recipe", ["scan", "windows"])
def test_the_texts_and_tokens_are_on_disk_while_a_network_learns(
    toy, tiny_encoder, tmp_path, monkeypatch, recipe
):
    def weigh(run, batch):
        gc.collect()
        raise InterruptedError(tracemalloc.get_traced_memory()[0])

    def held(sentences):
        labels = enumerate(["won", "lost"] * 10)
        rows = ({"text": toy.text(one, sentences=sentences, seed=n), "label": one} for n, one in labels)
        corpus = tmp_path / "corpus.jsonl"
        corpus.write_text("".join(json.dumps(row) + "\n" for row in rows))
        with pytest.raises(InterruptedError) as stopped:
            decidendi.train(corpus, recipe=recipe, encoder=tiny_encoder, progress=False, device="cpu")
        return stopped.value.args[0], corpus.stat().st_size

    monkeypatch.setattr("decidendi.corpora.spool._IN_MEMORY_BYTES", 1)
    monkeypatch.setattr(loop._Run, "_step", weigh)
    # Whatever is imported or cached once is so before anything is counted.
    held(50)
    tracemalloc.start()
    try:
        (little, short), (much, long) = held(50), held(400)
    finally:
        tracemalloc.stop()
    assert much - little < (long - short) / 4

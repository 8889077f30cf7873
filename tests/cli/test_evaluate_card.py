import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import decidendi
from decidendi.render.card import HEADING
from decidendi.render.markdown import with_section


def test_the_card_gains_one_section_and_the_model_can_still_be_replaced(run, toy_model, toy):
    rows = [row | {"Branch": "<b>|first"} for row in toy.rows()]
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    toy_model.save("model")
    card = Path("model/README.md")
    trained = card.read_text(encoding="utf-8")

    assert run("evaluate", "cases.jsonl", "--model", "model", "--card").status == 0
    first = card.read_text(encoding="utf-8")
    scored = decidendi.evaluate("model", "cases.jsonl").targets["label"]
    accuracy = "{:.3f} ({:.3f}–{:.3f})".format(scored.summary()["accuracy"], *scored.intervals["accuracy"])
    assert f"| \\<b>\\|first | {len(scored)} | {accuracy} |" in first
    won = scored.by_label()["won"]
    assert f"| won | {won['support']} | {won['precision']:.3f} (" in first
    assert "by branch" in Path("model/calibration.svg").read_text(encoding="utf-8")
    assert first[: first.index(HEADING)] + first[first.index("## Validation figures") :] == trained
    assert "](calibration.svg)" in first
    assert ElementTree.parse("model/calibration.svg").getroot().tag == "{http://www.w3.org/2000/svg}svg"
    assert decidendi.load("model").manifest.target("label").held_out.source == "test"

    toy_model.save("model")
    assert not Path("model/calibration.svg").exists()


@pytest.mark.parametrize("rest", ["", "\n## Notes\n\nMine.\n"])
def test_an_earlier_section_is_replaced_and_nothing_else(rest):
    card = f"# m\n\n{HEADING}\n\n### Old\n\n0.5\n{rest}"
    assert with_section(card, f"{HEADING}\n\n\\1") == f"# m\n\n{HEADING}\n\n\\1\n{rest}"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "name one folder"),
        (("--model", "ecthr"), "name one folder"),
        (("--model", "a", "--model", "b"), "name one folder"),
        (("--model", "a", "--split", "dev"), "takes only"),
    ],
)
def test_only_a_folder_is_rewritten_and_only_from_the_test_split(run, options, cause):
    finished = run("evaluate", "absent.jsonl", "--card", *options)
    assert finished.status == 1
    assert cause in finished.err

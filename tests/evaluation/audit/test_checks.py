import json
import random

import pytest

import decidendi
from decidendi.cli import main


def rows_of(toy, change=lambda number, won: {}, count=240):
    """Cases whose text says nothing of their label, until `change` plants something."""
    rows = []
    for number in range(count):
        won = random.Random(f"label {number}").random() < 0.5
        row = {
            "id": f"case-{number}",
            "text": toy.text(sentences=30, seed=number),
            "label": "violation" if won else "no violation",
            "split": "test" if number % 3 == 0 else "train",
            "year": 2000 + number // 24,
            "desk": f"desk {number % 5}",
        }
        changes = change(number, won)
        rows.append(row | changes | {"text": changes.get("text", "{}").format(row["text"])})
    return rows


def found(audit, kind):
    return {finding.subject: finding for finding in audit.findings if finding.kind == kind}


def test_a_clean_corpus_has_no_findings(toy):
    audit = decidendi.audit(rows_of(toy))
    assert not audit.findings
    assert {"length", "telling phrases", "column desk"} < {trial.shortcut for trial in audit.trials}


@pytest.mark.parametrize(
    ("change", "shortcut", "example"),
    [
        (lambda n, won: {"text": f"{6 if won else 1}. {{}}"}, "first paragraph number", "6: 100%"),
        (lambda n, won: {"text": "{0}\n{0}" if won else "{0}"}, "length", ": 100%"),
        (
            lambda n, won: {"text": "{}" if won else "Represented.\n{}"},
            "opening sentences",
            '"represented": 0%',
        ),
        (lambda n, won: {"text": "{}\nRegrettably." if won else "{}\nNo."}, "telling phrases", ": 100%|: 0%"),
        (lambda n, won: {"branch": "chamber" if won else "panel"}, "column branch", "panel: 0%"),
        (lambda n, won: {"award": 1000 * won + n}, "column award", ": 100%"),
        (lambda n, won: {"note": f"Note {n}" + " granted" * won}, "column note", '"granted": 100%'),
    ],
)
def test_a_planted_shortcut_is_found(toy, change, shortcut, example):
    finding = found(decidendi.audit(rows_of(toy, change)), "shortcut")[shortcut]
    assert finding.figures["auc"] > 0.95
    assert finding.figures["macro_f1"] > 0.9
    assert any(part in one.detail for one in finding.examples for part in example.split("|"))
    assert finding.examples[0].ids


def test_a_shortcut_that_holds_only_in_training_is_not_flagged(toy):
    rows = rows_of(toy, lambda n, won: {"branch": str(won if n % 3 else n % 2 == 0)})
    assert not found(decidendi.audit(rows), "shortcut")


def test_many_columns_of_noise_give_no_shortcut(toy):
    def noise(number, won):
        return {f"noise {column}": random.Random(f"{number} {column}").choice("ab") for column in range(150)}

    audit = decidendi.audit(rows_of(toy, noise, count=120))
    assert max(trial.auc for trial in audit.trials) > 0.65
    assert not found(audit, "shortcut")


def test_ruling_language(toy):
    rows = rows_of(toy, lambda n, won: {"text": "{}\nThe appeal is allowed."} if n in (4, 9) else {})
    finding = found(decidendi.audit(rows), "ruling language")["text"]
    assert finding.figures["cases"] == 2
    assert finding.examples[0].ids == ("case-4", "case-9")


def test_duplicates(toy):
    rows = rows_of(toy)
    rows[1] |= {"text": f"5. {rows[0]['text']}", "label": "other"}
    rows[4]["text"] = rows[5]["text"] + " He left."
    findings = found(decidendi.audit(rows), "duplicates")
    assert findings["copies"].figures == {"cases": 2, "groups": 1, "across_splits": 1, "conflicting": 1}
    assert findings["near copies"].figures["across_splits"] == 0
    assert set(findings["near copies"].examples[0].ids) == {"case-4", "case-5"}


def test_labels_that_contradict_the_conclusion(toy):
    def conclude(number, won):
        conclusion = "Violation of Art. 6;Violation of P1-1" if won else "No violation of Art. 6"
        return {"conclusion": conclusion, "violated": ["6", "P1"] if won else [], "alleged": ["6", "8"]}

    rows = rows_of(toy, conclude)
    rows[7] |= {"conclusion": "Violation of P1-1", "label": "no violation", "violated": []}
    findings = found(decidendi.audit(rows, labels=["label", "violated", "alleged"]), "contradiction")
    assert set(findings) == {"label", "violated"}
    assert findings["violated"].figures == {"cases": 1, "compared": 240, "P1 is missing": 1}
    assert findings["label"].examples[0].ids == ("case-7",)


def test_shift_by_the_years_in_the_openings(toy):
    rows = rows_of(toy, lambda n, won: {"label": "late"} if n >= 192 else {})
    for row in rows:
        row["text"] = f"Appeal of {row.pop('year')}.\n{row['text']}"
    finding = found(decidendi.audit(rows), "shift")["label over time"]
    assert (finding.figures["2000 to 2001"], finding.figures["2008 to 2009"]) == (0, 1)


def test_a_tiny_corpus_says_what_was_not_checked():
    audit = decidendi.audit([{"text": "One.", "label": "a"}, {"text": "Two.", "label": "b"}])
    assert not audit.findings
    assert len(audit.skipped) == 3


def test_the_command(toy, tmp_path, capsys):
    path = tmp_path / "cases.jsonl"
    rows = rows_of(toy, lambda n, won: {"branch": "[bold]\x1b[2J" if won else "panel"})
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    outputs = []
    for format in ("table", "json"):
        with pytest.raises(SystemExit, match="0"):
            main(["audit", str(path), "--format", format])
        outputs.append(capsys.readouterr().out)
    assert "Shortcut: column branch" in outputs[0]
    assert "[bold]" in outputs[0]
    assert "\x1b" not in outputs[0]
    (finding,) = json.loads(outputs[1])["findings"]
    assert finding["figures"]["auc"] == 1
    assert finding["remedy"]

"""`decidendi evaluate --explanations`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from decidendi.cli.progress import ProgressBar
from decidendi.corpora.loading import load_corpus
from decidendi.corpora.rationales import read_gold
from decidendi.evaluation.explanations import evaluate_explanations
from decidendi.model import Model
from decidendi.render.console import open_console
from decidendi.render.explanation_report import print_explanation_report
from decidendi.render.records import write_record


def report_explanations(
    models: Mapping[str, Model],
    corpus: Path,
    gold: Path,
    split: str,
    budget: float | None,
    methods: Sequence[str] | None,
    file: TextIO,
    *,
    as_json: bool,
) -> None:
    predictors, explained = {name: model.predictor for name, model in models.items()}, read_gold(gold)
    cases = load_corpus(corpus, next(iter(models.values())).manifest.corpus)
    with ProgressBar("Explaining") as bar:
        report = evaluate_explanations(
            predictors,
            cases,
            explained,
            budget=0.2 if budget is None else budget,
            split=split,
            methods=methods or ["occlusion"],
            track=bar.track,
        )
    if as_json:
        write_record(report.to_record(), file)
    else:
        print_explanation_report(report, open_console(file))

"""decidendi."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from entrant import OVERLAP, WINDOW, NotRunError, Run, Setting, Work, enter
from tables import OURS

import decidendi
from decidendi.courts.preparation import prepare

# The fewest that its defaults run.
EPOCHS = 4


def predictor(work: Work, graph: str) -> Run:
    if graph == "fp32" and work.device != "cpu":
        raise NotRunError("a GPU runs the torch module, whichever graph a model has")
    model = decidendi.load(Path(work.folder, graph), work.device)
    [target] = model.manifest.targets
    return lambda texts: [
        one.targets[target.name].probabilities[target.labels[1]]
        for one in model.predict(texts, answer_all=True)
    ]


def predict(work: Work) -> Iterator[Setting]:
    yield Setting("int8" if work.device == "cpu" else "bf16", "defaults", partial(predictor, work, "int8"))
    yield Setting("fp32", "tuned", partial(predictor, work, "fp32"))


def explainer(work: Work) -> Run:
    return partial(decidendi.load(Path(work.folder, "int8"), work.device).explain, answer_all=True)


def explain(work: Work) -> Iterator[Setting]:
    yield Setting("occlusion", "defaults", partial(explainer, work))


def trainer(work: Work, **chosen: object) -> Run:
    """What the recipe does between loading the encoder and saving it."""
    from decidendi.corpora.corpus import Case
    from decidendi.runtime.folder import read_manifest
    from decidendi.runtime.windows import WindowCutter
    from decidendi.training.encoders import load_encoder
    from decidendi.training.examples import Examples
    from decidendi.training.progress import Progress
    from decidendi.training.recipe import Job
    from decidendi.training.shelf import Shelf
    from decidendi.training.transformer.encoder import Shape, WindowEncoder
    from decidendi.training.transformer.fine_tuning import teach, tokenise
    from decidendi.training.transformer.settings import WindowSettings

    settings, folder = WindowSettings(window=WINDOW, overlap=OVERLAP, **chosen), Path(work.folder, "int8")
    (model, _), cutter = load_encoder(work.checkpoint), WindowCutter(folder)
    encoder = WindowEncoder(model, Shape(2, model.config.hidden_size, 0, settings.peaks))
    [target] = targets = read_manifest(folder).targets

    def run(texts: list[str]) -> None:
        cases = [
            Case(str(row), partial(str, text), {target.name: target.labels[row % 2]})
            for row, text in enumerate(texts)
        ]
        prepared = Shelf(prepare(case.document, None, keep_numbers=True) for case in cases)
        train = Examples.of(cases, prepared, targets)
        job = Job(targets, train, train.take([]), folder, 0, Progress(False), work.device)
        teach(job, settings, encoder, cutter.layout, tokenise(job, train, cutter), Shelf([]))

    return run


def train(work: Work) -> Iterator[Setting]:
    alike = {"peaks": 0, "pooling": "mean", "learn_from": "windows", "trained_layers": "all", "epochs": 1}
    yield Setting("every layer", "tuned", partial(trainer, work, **alike))
    layers, name = (1, "last layer alone") if work.device == "cpu" else ("all", "every layer")
    defaults = partial(trainer, work, trained_layers=layers, epochs=EPOCHS)
    yield Setting(f"defaults: {name}, {EPOCHS} epochs", "defaults", defaults, share=EPOCHS)


def command(model: str) -> Run:
    def run(texts: list[str]) -> None:
        Path("cases.jsonl").write_text("".join(json.dumps({"text": one}) + "\n" for one in texts), "utf-8")
        asked = ["predict", "cases.jsonl", "--model", model, "--format", "jsonl", "--answer-all"]
        records = subprocess.check_output([sys.executable, "-m", "decidendi", *asked]).splitlines()
        if len(records) != len(texts):
            raise NotRunError("it did not answer every case")

    return run


def svm(work: Work) -> Run:
    decidendi.train(work.examples, recipe="svm", out="svm", progress=False)
    return command("svm")


def light(work: Work) -> Iterator[Setting]:
    yield Setting("bundled `ecthr`, the command", "defaults", partial(command, "ecthr"))
    library = partial(decidendi.load("ecthr").predict, answer_all=True)
    yield Setting("bundled `ecthr`, the library", "tuned", lambda: library)
    yield Setting("`svm`, the command", "tuned", partial(svm, work))


if __name__ == "__main__":
    enter(OURS, predict=predict, explain=explain, train=train, light=light)

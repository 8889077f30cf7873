"""`decidendi explain`."""

from functools import partial
from typing import Annotated

import typer

from decidendi.cli.options import DEFAULT_MODEL, AnswerAll, Inputs, ModelName, OutFile, ResultFormat


def explain(
    inputs: Inputs,
    model: ModelName = DEFAULT_MODEL,
    budget: Annotated[
        float, typer.Option(metavar="SHARE", help="The most of a case's words that the passages may hold.")
    ] = 0.2,
    target: Annotated[
        str | None,
        typer.Option(
            metavar="TARGET[:LABEL]",
            help="What to explain, such as violated:6. By default the first target that is not withheld.",
        ),
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="How passages are weighed.")] = "occlusion",
    format: ResultFormat = None,
    out: OutFile = None,
    answer_all: AnswerAll = False,
) -> None:
    """Predict, and cite the passages for and against."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.model import load

    loaded = load(model)
    answer = partial(loaded.explain_each, budget=budget, target=target, method=method, answer_all=answer_all)
    answer_inputs(inputs, answer, loaded.manifest, format, out)

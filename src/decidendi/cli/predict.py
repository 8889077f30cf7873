"""`decidendi predict`."""

from functools import partial

from decidendi.cli.options import DEFAULT_MODEL, AnswerAll, Inputs, ModelName, OutFile, ResultFormat


def predict(
    inputs: Inputs,
    model: ModelName = DEFAULT_MODEL,
    format: ResultFormat = None,
    out: OutFile = None,
    answer_all: AnswerAll = False,
) -> None:
    """Predict the outcome of each case."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.model import load

    loaded = load(model)
    answer_inputs(inputs, partial(loaded.predict_each, answer_all=answer_all), loaded.manifest, format, out)

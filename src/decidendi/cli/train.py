"""`decidendi train`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from decidendi.cli.messages import needing_extra, say
from decidendi.cli.options import CorpusPath, Device, IdColumn, Labels, TextColumn, column_options


class Split(StrEnum):
    OFFICIAL = "official"
    RANDOM = "random"
    DATE = "date"


def train(
    corpus: CorpusPath,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The model folder to write, or a sweep's folder of them.")
    ],
    recipe: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="scan (the default), svm, tree, bayes, adaboost, windows, hierarchical, ensemble.",
        ),
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="The pretrained encoder to start from.")
    ] = None,
    court: Annotated[
        str | None, typer.Option(metavar="NAME", help="The court whose reasoning and ruling to set aside.")
    ] = None,
    labels: Labels = None,
    split: Annotated[
        Split | None,
        typer.Option(help="Test on a random 30%, or on the latest. By default the corpus's own split."),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Settings, which the other options override.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of every random choice.")] = None,
    device: Device = "auto",
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep levels 1 and 2 of hierarchical here for later runs."),
    ] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Train a model on a labelled corpus, or a sweep of models."""
    options: dict[str, Any] = {
        "recipe": recipe,
        "encoder": encoder,
        "court": court,
        "labels": tuple(labels or ()),
        "seed": seed,
        "device": device,
        "cache": cache,
    }
    with needing_extra("train"):
        from decidendi.render.ablation import print_ablation
        from decidendi.render.console import open_console
        from decidendi.training.config import read_config
        from decidendi.training.sweep import TABLE, sweep
        from decidendi.training.train import train
        from decidendi.training.variants import overridden

        named = column_options(None, text_column, id_column) | ({"split": split.value} if split else {})
        fields = overridden(read_config(config), {f"corpus.{key}": name for key, name in named.items()})
        if "sweep" in fields:
            print_ablation(sweep(corpus, fields, out, **options), open_console(sys.stdout))
            say(f"Saved the models in {out}, and every figure in {out / TABLE}.")
        else:
            train(corpus, config=fields, out=out, **options)
            # Under `accelerate launch`, the first process has written it.
            if os.environ.get("RANK", "0") == "0":
                say(f"Saved the model and its card in {out}.")

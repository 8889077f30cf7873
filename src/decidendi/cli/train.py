"""`decidendi train`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import needing_extra, say
from decidendi.cli.options import CorpusPath, Labels


def train(
    corpus: CorpusPath,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    recipe: Annotated[
        str | None, typer.Option(metavar="NAME", help="The kind of model. By default scan.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="The pretrained encoder to start from.")
    ] = None,
    court: Annotated[
        str | None, typer.Option(metavar="NAME", help="The court whose reasoning and ruling to set aside.")
    ] = None,
    labels: Labels = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Settings, which the other options override.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of every random choice.")] = None,
) -> None:
    """Train a model on a labelled corpus."""
    with needing_extra("train"):
        from decidendi.training.train import train

        train(
            corpus,
            recipe=recipe,
            encoder=encoder,
            court=court,
            labels=tuple(labels or ()),
            config=config,
            seed=seed,
            out=out,
        )
    say(f"Saved the model and its card in {out}.")

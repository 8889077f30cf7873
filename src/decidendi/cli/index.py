"""`decidendi index`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import say
from decidendi.cli.options import CorpusPath, IdColumn, Labels, TextColumn, column_options


def index(
    corpus: CorpusPath,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The index folder to write.")],
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR", help="Tells a query's articles. By default the court's own, if any."
        ),
    ] = None,
    court: Annotated[
        str | None, typer.Option(metavar="NAME", help="The court whose reasoning and ruling to set aside.")
    ] = None,
    splits: Annotated[
        list[str] | None,
        typer.Option("--split", metavar="NAME", help="Index only this split. Repeat for several."),
    ] = None,
    labels: Labels = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Index a corpus, so that similar cases can be found in it."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.loading import load_corpus
    from decidendi.corpora.options import CorpusOptions
    from decidendi.courts.registry import get_court
    from decidendi.explain.similar import build_index
    from decidendi.render.wording import counted
    from decidendi.runtime.folder import bundled_names, find_model
    from decidendi.runtime.predictor import Predictor

    court = get_court(court).name if court else None
    predictor = Predictor(find_model(model)) if model else None
    targets = labels or (predictor.manifest.corpus.labels if predictor else ())
    cases = load_corpus(corpus, CorpusOptions(**column_options(list(targets), text_column, id_column)))
    if predictor is None and (own := court or cases.court) and own in bundled_names():
        predictor = Predictor(find_model(own))
    with ProgressBar("Indexing") as bar:
        built = build_index(cases, out, predictor, splits, court=court, track=bar.track)
    say(f"Indexed {counted(len(built), 'case')} in {out}.")

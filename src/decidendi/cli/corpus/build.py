"""`decidendi corpus build`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import complain, say
from decidendi.cli.options import IdColumn, TextColumn
from decidendi.cli.output import open_output
from decidendi.errors import DecidendiError


def build(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT", help="A folder that corpus hudoc filled, or any ECtHR documents."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="The corpus to write.")],
    metadata: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="HUDOC's metadata, with an itemid column.")
    ] = None,
    merge: Annotated[
        Path | None, typer.Option(metavar="CORPUS", help="A corpus to add to. Its cases keep their splits.")
    ] = None,
    top_up: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Add only cases of articles violated in under N training cases."
        ),
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Keep only ENG, or only FRE documents.")
    ] = None,
    test_from: Annotated[
        int | None,
        typer.Option(metavar="YEAR", help="Test on new cases from this year on. By default the latest 15%."),
    ] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Turn ECtHR documents into a labelled corpus of their facts."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.building.build import build_corpus
    from decidendi.corpora.built import write_corpus
    from decidendi.documents.columns import Columns

    if out.suffix.lower() != ".jsonl":
        raise DecidendiError(f"{out}: end the name in .jsonl")
    # The corpus that is merged may be replaced, since the result holds it.
    with open_output(out, [*inputs, *([metadata] if metadata else [])]) as file:
        with ProgressBar("Reading") as bar:
            built = build_corpus(
                inputs,
                metadata=metadata,
                merge=merge,
                top_up=top_up,
                language=language,
                test_from=test_from,
                columns=Columns(text_column, id_column),
                track=bar.track,
            )
        for error in built.errors:
            complain(error)
        for reason, names in built.left_out.items():
            say(f"Left out {len(names):,}: {reason} ({', '.join(names[:3])}{', ...' * (len(names) > 3)}).")
        if not built.corpus.cases:
            raise DecidendiError(f"no document became a case, so {out} was not written")
        write_corpus(built.corpus, file)
    counts = {split: len(built.corpus.split(split)) for split in ("train", "dev", "test")}
    splits = ", ".join(f"{count:,} {split}" for split, count in counts.items() if count)
    say(f"Wrote {len(built.corpus.cases):,} cases to {out}, {built.added:,} of them new: {splits}.")
    if built.errors:
        raise typer.Exit(1)

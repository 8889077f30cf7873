"""`decidendi corpus hudoc`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import complain, say


def hudoc(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to fill. Give it again to resume.")],
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day: 2020, 2020-03 or 2020-03-31.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day, included.")] = None,
    articles: Annotated[
        list[str] | None, typer.Option("--article", metavar="A", help="6 or P1-1. Repeat for any of several.")
    ] = None,
    states: Annotated[
        list[str] | None, typer.Option("--state", metavar="CODE", help="The respondent: FRA, GBR. Repeat.")
    ] = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="judgments (the default) or decisions. Repeat."),
    ] = None,
    languages: Annotated[
        list[str] | None, typer.Option("--language", metavar="CODE", help="ENG (the default) or FRE. Repeat.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Take only the first N.")] = None,
    metadata_only: Annotated[
        bool, typer.Option("--metadata-only", help="List the documents, and fetch none.")
    ] = False,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=3600, help="The pause after each request.")
    ] = 1.0,
    ranking_model: Annotated[
        str | None, typer.Option(metavar="ID", help="Sent as rankingModelId, should HUDOC demand one.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Another server than HUDOC's own.")
    ] = None,
) -> None:
    """Fetch documents and metadata from the Court's HUDOC database."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.hudoc.fetch import URL, fetch

    with ProgressBar("Fetching") as bar:
        result = fetch(
            out,
            url=URL if url is None else url,
            delay=delay,
            limit=limit,
            metadata_only=metadata_only,
            ranking_model=ranking_model,
            track=bar.track,
            since=since,
            until=until,
            articles=articles,
            states=states,
            types=types,
            languages=languages,
        )
    for failure in result.failures:
        complain(failure)
    say(
        f"{result.listed:,} listed: {result.fetched:,} fetched, {result.present:,} already in {out}. "
        f"Placeholders skipped: {result.placeholders:,}."
    )
    if result.failures:
        say("Run the same command again to retry what is missing.")
        raise typer.Exit(1)

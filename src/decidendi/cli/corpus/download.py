"""`decidendi corpus download`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import say


def download(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="echr-2019, echr-2019-anon, lexglue-a or lexglue-b.")
    ],
    cache: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to keep it. By default ~/.cache/decidendi.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="A mirror of the folder that holds its files.")
    ] = None,
) -> None:
    """Download a public corpus, once, and print its path."""
    from decidendi.corpora.download import download

    print(download(name, cache=cache, url=url, note=say))

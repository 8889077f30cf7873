"""`decidendi corpus`: one file for each subcommand."""

import typer

from decidendi.cli.corpus import build, describe, download, hudoc

app = typer.Typer(no_args_is_help=True, help="Fetch, build and describe corpora.")
app.command()(download.download)
app.command()(hudoc.hudoc)
app.command()(build.build)
app.command()(describe.describe)

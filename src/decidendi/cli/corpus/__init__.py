"""`decidendi corpus`: one file for each subcommand."""

import typer

app = typer.Typer(no_args_is_help=True, help="Fetch, build and describe corpora.")

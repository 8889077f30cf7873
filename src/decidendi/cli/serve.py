"""`decidendi serve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import needing_extra, say


def serve(
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", metavar="DIR", help="Offer this model before the bundled ones. Repeat for several."
        ),
    ] = None,
    indexes: Annotated[
        list[Path] | None,
        typer.Option("--index", metavar="DIR", help="An index of decided cases. Repeat for several courts."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any address but this machine's loopback needs a token.")
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
) -> None:
    """Read cases on a local page, and answer a JSON API."""
    import threading
    import webbrowser

    with needing_extra("web"):
        from decidendi.web.server import Server, choose_access
    from decidendi.explain.similar import Index
    from decidendi.model import load
    from decidendi.runtime.folder import bundled_names
    from decidendi.web.desk import Desk

    access = choose_access(host)
    server = Server(access, port)
    names = dict.fromkeys([*(models or ()), *bundled_names()])
    desk = Desk(map(load, names), [Index.open(folder) for folder in indexes or ()])
    say(f"The page is at {server.link} (Ctrl-C stops it).")
    if access.token:
        say("Whoever has that link can use it. Cases cross a network unencrypted, unless a proxy adds HTTPS.")
    # A token in the browser's arguments could be read by the machine's other users.
    elif browser and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    server.run(desk)

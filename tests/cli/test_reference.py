import re
from pathlib import Path

import typer

from decidendi.cli import app

REFERENCE = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")


def options_by_command(command, path=()):
    if not hasattr(command, "commands"):
        names = (name for one in command.params for name in (*one.opts, *one.secondary_opts))
        return {" ".join(path): {name for name in names if name.startswith("--")}}
    groups = (options_by_command(one, (*path, name)) for name, one in command.commands.items())
    return {name: options for group in groups for name, options in group.items()}


def test_the_reference_has_every_command_with_just_its_options():
    usages = dict(re.findall(r"^decidendi ((?:corpus )?\w+) (.*(?:\n    .*)*)", REFERENCE, re.MULTILINE))
    documented = {}
    for name, usage in usages.items():
        usage = usage.replace("predict's options", usages["predict"])
        documented[name] = set(
            re.findall(r"--[a-z-]+", usage.replace("COLUMNS", "--text-column --id-column"))
        )
    assert documented == options_by_command(typer.main.get_command(app))

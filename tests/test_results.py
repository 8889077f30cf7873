"""Each table of the results has its one command, and that command's parts exist."""

import re
import runpy
from pathlib import Path

import pytest
import typer

from decidendi.cli import app

ROOT = Path(__file__).parents[1]
SCRIPT = runpy.run_path(str(ROOT / "benchmarks/results.py"))


def test_the_page_names_every_table_and_no_other():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert set(re.findall(r"results\.py ([a-z-]+) --data DIR", page)) == set(SCRIPT["TABLES"])


@pytest.mark.parametrize("table", SCRIPT["TABLES"])
def test_a_table_s_commands_parse(table):
    for program, *words in SCRIPT["commands"](table, Path("my data"), Path("runs")):
        assert all(Path(word).exists() for word in [program, *words] if word.startswith(str(ROOT)))
        if program == "decidendi":
            typer.main.get_command(app).commands[words[0]].make_context(program, words[1:])
        else:
            source = Path(program).read_text(encoding="utf-8")
            assert all(f'"{word}"' in source for word in words if word.startswith("--"))

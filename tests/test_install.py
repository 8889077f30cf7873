"""The wheel alone, away from the checkout, is the whole product."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from decidendi.model import load

ROOT = Path(__file__).parents[1]

PREDICT = """
import json, sys
import decidendi
from decidendi.cli import main
try:
    main(["explain", sys.argv[1], "--format", "jsonl"])
finally:
    print(json.dumps({"package": decidendi.__file__, "modules": sorted(sys.modules)}))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder that holds the unpacked wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_its_types_and_the_whole_bundled_model(site):
    assert (site / "decidendi/py.typed").is_file()
    assert (site / "decidendi/bundled/ecthr/README.md").is_file()
    for name in ("examples/detention.txt", "static/page.js", "templates/page.html"):
        assert (site / "decidendi/web" / name).is_file()
    # Loading checks every file against the manifest.
    assert load(site / "decidendi/bundled/ecthr").manifest == load("ecthr").manifest


def test_the_wheel_explains_a_case_outside_the_checkout_without_torch(site, tmp_path):
    finished = subprocess.run(
        [sys.executable, "-c", PREDICT, ROOT / "examples/detention.txt"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr
    record, process = map(json.loads, finished.stdout.splitlines())
    assert "3" in record["targets"]["at_issue"]["predicted"]
    assert record["passages"]
    assert Path(process["package"]).is_relative_to(site)
    assert not {"torch", "transformers", "sklearn"} & set(process["modules"])

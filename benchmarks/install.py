"""Installs the plain package from a wheel and from a git URL, and predicts with each, offline.

    python benchmarks/install.py

The wheel is built from the working tree and the git URL names the last commit. It needs Linux, for `unshare`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIMIT_MB = 700
# The user namespace lets anyone, not only root, have a network namespace with no interface up.
OFFLINE = ("unshare", "--map-root-user", "--net")


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(name: str, requirement: str, folder: Path) -> bool:
    """Prints one line, and says whether the install is within its limits."""
    environment = folder / name
    venv.create(environment, with_pip=True)
    pip = environment / "bin/pip"
    run(pip, "install", "--quiet", requirement, cwd=folder)
    packages = {
        package["name"].lower() for package in json.loads(run(pip, "list", "--format=json", cwd=folder))
    }
    megabytes = int(run("du", "-sk", environment, cwd=folder).split()[0]) * 1024 / 1e6

    started = time.perf_counter()
    output = run(*OFFLINE, environment / "bin/decidendi", "predict", "case.txt", "--format=jsonl", cwd=folder)
    seconds = time.perf_counter() - started
    outcome = json.loads(output)["targets"]["outcome"]["predicted"]

    torch = "torch" in packages
    print(
        f"{name}: {megabytes:.0f} MB, {len(packages)} packages, {'with' if torch else 'no'} torch; "
        f"predicted '{outcome}' offline in {seconds:.1f} s"
    )
    return megabytes < LIMIT_MB and not torch


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.copy(ROOT / "examples/detention.txt", folder / "case.txt")
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=folder)
        [wheel] = folder.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        passed = [measure("wheel", str(wheel), folder), measure("git", f"git+{ROOT.as_uri()}", folder)]
    if not all(passed):
        sys.exit(f"A plain install must be under {LIMIT_MB} MB and have no torch.")


if __name__ == "__main__":
    main()

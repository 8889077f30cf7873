"""Fetch 25,000 cases from the tests' mock HUDOC, kill the client part of the way, and resume.

python benchmarks/hudoc_resume.py [--cases N]
"""

import argparse
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

MOCK = Path(__file__).parents[1] / "tests" / "corpora" / "hudoc" / "mock_hudoc.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=25_000)
    count = parser.parse_args().cases
    mocking = runpy.run_path(str(MOCK))
    cases = mocking["make_cases"](count)
    wanted = {case["itemid"] for case in cases}
    last_day = {case["itemid"] for case in cases if f"{case['when']:%m-%d}" == "12-31"}

    with mocking["MockHudoc"](cases) as mock, tempfile.TemporaryDirectory() as folder:
        mock.faults = {case["itemid"]: [(200, {}, b""), (503, {}, b"")] for case in cases[::100]}
        mock.faults[cases[count // 3]["itemid"]] = ["hang"]
        command = [sys.executable, "-m", "decidendi", "corpus", "hudoc", "--url", mock.url, "--delay", "0"]
        command += ["--since", "2020", "--until", "2020", "--out", folder]
        with subprocess.Popen(command) as first:
            while first.poll() is None and not mock.hanging.wait(1):
                pass
            first.kill()
        print(f"{len(list(Path(folder).glob('documents/*.html'))):7,} stored when the client was killed")
        subprocess.run(command, check=True)
        files = Path(folder).glob("documents/*.html")
        stored = {file.stem for file in files if file.stem in file.read_text(encoding="utf-8")}

    print(f"{len(stored & wanted):7,} of {len(wanted):,} stored whole after resuming")
    print(f"{len(stored & last_day):7,} of the {len(last_day):,} dated on the range's last day")
    print(f"{sum(times > 1 for times in mock.served.values()):7,} fetched twice")
    sys.exit(stored != wanted)


if __name__ == "__main__":
    main()

"""Reproduce a table of docs/results.md. Each command is shown before it runs.

python benchmarks/results.py TABLE... --data DIR [--out runs]

A sweep writes its figures to ablation.csv in its folder under --out. A finished run is not trained again.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
ECHR, INDIA = "{data}/ecthr/ECHR_Dataset.zip", "{data}/india/sci_outcomes.csv.gz"
EXPERTS = "--explanations {data}/india/ildc_expert.zip --budget 0.25"


def sweep(corpus: str, config: str) -> str:
    return f"decidendi train {corpus} --config {{root}}/configs/{config}.toml --out {{out}}/{config}"


def script(name: str) -> str:
    return f"{{root}}/benchmarks/{name}.py --data {{data}}"


SMALL_INDIA = [
    "{root}/benchmarks/small_encoder.py {out}/minilm-2",
    sweep(INDIA, "hierarchical-india") + " --encoder {out}/minilm-2",
]
TABLES = {
    "ecthr": [f"decidendi evaluate {ECHR} --model ecthr --by branch"],
    "india": [f"decidendi evaluate {INDIA} --model india"],
    "steadiness": [script("steadiness") + " --cases 600"],
    "later-years": [script("later_years")],
    "accounts": [f"{{root}}/benchmarks/accounts/measure.py --set {name}" for name in ("dev", "test")],
    "published": [sweep(ECHR, "ecthr-2019-compared")],
    "classical": [sweep(ECHR, "classical")],
    "metadata": [sweep(ECHR, "metadata")],
    "transformers": [sweep(ECHR, "windows-ecthr"), sweep(ECHR, "hierarchical-ecthr")],
    "hierarchical-india": SMALL_INDIA,
    "explanations": [
        f"decidendi evaluate {ECHR} --model ecthr --explanations {{data}}/ecthr/cited_paragraphs.json",
        f"decidendi evaluate {INDIA} --model india {EXPERTS}",
    ],
    "two-level": [
        *SMALL_INDIA,
        f"decidendi evaluate {INDIA} --model {{out}}/hierarchical-india/default --method two-level {EXPERTS}",
    ],
    "similar": [script("similar") + " --cases 600"],
    "extraction": [script("extraction")],
    "india-extraction": [script("india_extraction")],
    "conclusions": [script("conclusions")],
    "formats": [script("formats") + " --cases 20"],
    "screening": [script("screening/measure")],
}


def commands(table: str, data: Path, out: Path) -> list[list[str]]:
    """Split before the paths go in, so that those may hold spaces."""
    return [[word.format(data=data, out=out, root=ROOT) for word in line.split()] for line in TABLES[table]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="+", choices=TABLES, metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds ecthr/ and india/")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="where trained models go")
    arguments = parser.parse_args()
    for table in arguments.tables:
        for words in commands(table, arguments.data, arguments.out):
            print("$", shlex.join(words), flush=True)
            module = ["-m"] if words[0] == "decidendi" else []
            if status := subprocess.run([sys.executable, *module, *words]).returncode:
                sys.exit(status)


if __name__ == "__main__":
    main()

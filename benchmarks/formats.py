"""Whether a case gets the same prediction as text, HTML, Word and PDF, the last as Chromium prints it.

python benchmarks/formats.py --data DIR [--cases 60] [--chromium chromium]
"""

import argparse
import io
import random
import re
import subprocess
import tempfile
import zipfile
from html import escape
from pathlib import Path

import numpy as np
import pypdfium2

import decidendi
from decidendi.documents import read_bytes

TOLERANCE = 0.03
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
# Each comes under Chromium's own date, title, address and page number.
STYLES = {
    "PDF, justified": "p { font: 12pt serif; text-align: justify; text-indent: 2em; margin: 0 }",
    "PDF, ragged": "p { font: 11pt/1.5 sans-serif; margin: 0 0 8pt }",
}
MARK = "ENDOFCASE"


def as_html(paragraphs: list[str]) -> str:
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)


def as_docx(paragraphs: list[str]) -> bytes:
    body = "".join(f"<w:p><w:r><w:t>{escape(paragraph)}</w:t></w:r></w:p>" for paragraph in paragraphs)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", f"<w:document {WORD}><w:body>{body}</w:body></w:document>")
    return file.getvalue()


def as_pdfs(cases: list[list[str]], style: str, chromium: str) -> list[bytes]:
    """Printed in one go, since Chromium is slow to start, and then cut at a page that marks each end."""
    end = f'<p style="break-before: page; break-after: page">{MARK}</p>'
    head = (
        f"<meta charset=utf-8><title>Statement of facts</title><style>@page {{ margin: 1in }} {style}</style>"
    )
    with tempfile.TemporaryDirectory() as folder:
        page, printed = Path(folder, "cases.html"), Path(folder, "cases.pdf")
        page.write_text(head + "".join(as_html(case) + end for case in cases), encoding="utf-8")
        options = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-pdf-tagging"]
        places = [f"--user-data-dir={folder}", f"--print-to-pdf={printed}", page.as_uri()]
        subprocess.run([chromium, *options, *places], check=True, capture_output=True)
        whole = pypdfium2.PdfDocument(printed.read_bytes())
    ends = [index for index, one in enumerate(whole) if MARK in one.get_textpage().get_text_range()]
    files = []
    for before, after in zip([-1, *ends], ends, strict=False):
        part = pypdfium2.PdfDocument.new()
        part.import_pages(whole, list(range(before + 1, after)))
        part.save(file := io.BytesIO())
        files.append(file.getvalue())
    return files


def predict(model: decidendi.Model, files: list[bytes], name: str) -> tuple[np.ndarray, list[list[str]]]:
    """Every probability of each case, and the words that were read."""
    predictions = model.predict((next(read_bytes(data, name)) for data in files), answer_all=True)
    figures = [
        [p for one in case.targets.values() for p in one.probabilities.values()] for case in predictions
    ]
    return np.array(figures), [re.findall(r"\w+", case.prepared.document.text) for case in predictions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="ecthr")
    parser.add_argument("--cases", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--chromium", default="chromium")
    arguments = parser.parse_args()
    model = decidendi.load(arguments.model)
    train = decidendi.load_corpus(arguments.data / "ecthr" / "ECHR_Dataset.zip").split("train")
    sample = random.Random(arguments.seed).sample(list(train), arguments.cases)
    cases = [case.read_text().splitlines() for case in sample]

    expected, words = predict(model, ["\n".join(case).encode() for case in cases], "case.txt")
    formats = {
        "HTML": ([as_html(case).encode() for case in cases], "case.html"),
        "Word": ([as_docx(case) for case in cases], "case.docx"),
        **{name: (as_pdfs(cases, style, arguments.chromium), "case.pdf") for name, style in STYLES.items()},
    }
    print(f"{len(cases)} train cases against their plain text, by the label that moves most in each")
    print(f"{'':16} {'same words':>10} {'mean move':>10} {'largest':>8} {f'over {TOLERANCE}':>10}")
    for title, (files, name) in formats.items():
        figures, read = predict(model, files, name)
        moves = np.abs(figures - expected).max(axis=1)
        same = sum(one == other for one, other in zip(read, words, strict=True))
        print(f"{title:16} {same:10} {moves.mean():10.4f} {moves.max():8.4f} {(moves > TOLERANCE).sum():10}")


if __name__ == "__main__":
    main()

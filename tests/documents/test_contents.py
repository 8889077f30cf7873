import gzip
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import decidendi
from decidendi.documents import contents, read_bytes
from decidendi.documents.limits import MAX_BYTES
from decidendi.render.terminal import write_table

EXAMPLES = Path(__file__).parents[2] / "examples"


def every_format(write, paragraphs):
    return {
        "a.txt": "\r\n\r\n".join(paragraphs).encode("utf-8-sig"),
        "a.html": "".join(f"<p><span>{text[:9]}</span>{text[9:]}</p>" for text in paragraphs).encode(),
        "a.docx": write.docx("".join(map(write.paragraph, paragraphs))),
        "a.pdf": write.printed(paragraphs),
        "tight.pdf": write.printed(paragraphs, width=55, gap=0, lowest=600),
    }


@pytest.mark.parametrize("name", ["detention.txt", "defamation.txt", "judgment.txt"])
def test_a_case_gets_the_same_prediction_in_every_format(write, name):
    paragraphs = [line for line in decidendi.read(EXAMPLES / name).text.splitlines() if line]
    documents = [next(read_bytes(data, name)) for name, data in every_format(write, paragraphs).items()]
    plain, *others = decidendi.load("ecthr").predict(documents)
    for other in others:
        assert other.stated == plain.stated
        for target, answer in plain.targets.items():
            assert other.targets[target].probabilities == pytest.approx(answer.probabilities, abs=0.03)


def test_an_archive_is_read_like_a_folder_and_a_bad_member_costs_only_itself(write):
    word = write.docx(write.paragraph("Two"))
    files = {"b/2.docx": word, "a.txt": "One", "__MACOSX/._a.txt": "x", "b/1.docx": word[:200]}
    one, cut, two, inner = read_bytes(write.zip({**files, "c.zip": write.zip(files)}), "cases.zip")
    assert [(one.id, one.text), (two.id, two.text)] == [("a.txt", "One"), ("b/2.docx", "Two\n")]
    assert str(cut) == "cases.zip/b/1.docx: is damaged or cut short"
    assert "an archive within an archive" in str(inner)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["a.html", "a.docx", "a.pdf", "a.zip"]),
    st.floats(0, 1),
    st.binary(max_size=9),
    st.booleans(),
)
def test_a_damaged_file_gives_a_document_or_one_line(write, name, share, noise, cut):
    files = every_format(write, ["Mr Ash has a secret.", "He appealed."])
    data = files.get(name) or write.zip(files)
    at = int(share * len(data))
    results = list(read_bytes(data[:at] + noise + (b"" if cut else data[at + len(noise) :]), name))
    assert results
    for error in (one for one in results if isinstance(one, decidendi.DecidendiError)):
        assert "secret" not in str(error)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused_unread(write, upload):
    blank = b"text\nFacts\n" + b"\n" * MAX_BYTES
    packed = write.zip({"a.csv": blank, "b.txt": "Fine"})
    bombs = {
        "a.csv.gz": gzip.compress(blank, 1),
        "a.docx": write.docx("<w:p/>" * (MAX_BYTES // 5)),
        "a.zip": packed,
    }
    for name, data in bombs.items():
        message, *rest = upload(data, name)
        assert "unpacks to over 100 times its size" in message
        assert rest == (["Fine"] if name == "a.zip" else [])


def test_an_archive_has_a_limit_in_all(write, upload, monkeypatch):
    monkeypatch.setattr(contents, "MAX_UNPACKED", 5)
    [message] = upload(write.zip({"a.txt": "One", "b.txt": "Two"}), "a.zip")
    assert message.endswith("unpack it and name the folder")


def test_the_court_s_own_files_are_read(data):
    with zipfile.ZipFile(data / "ecthr" / "hudoc_documents.zip") as archive:
        [document] = read_bytes(archive.read("docx/001-83979.docx"), "a.docx")
    assert decidendi.extract(document, "ecthr").labels == {"outcome": "violation", "violated": ("6",)}


def test_a_passage_from_a_pdf_has_its_page(write):
    paragraphs = decidendi.read(EXAMPLES / "detention.txt").text.splitlines()
    model = decidendi.load("ecthr")
    [document] = read_bytes(write.printed(paragraphs, lowest=600), "a.pdf")
    explanation = model.explain(document, budget=0.5)
    pages = [passage["page"] for passage in explanation.to_record()["passages"]]
    assert pages == [document.page_at(passage.start) for passage in explanation.passages]
    assert len(set(pages)) > 1
    write_table([explanation], model.manifest, shown := io.StringIO())
    assert f", p. {pages[0]} " in shown.getvalue()
    assert "page" not in model.explain(document.text).to_record()["passages"][0]

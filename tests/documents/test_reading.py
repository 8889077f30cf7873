import csv
import gzip
import io
import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi.documents import Document, read, read_inputs
from decidendi.documents.limits import MAX_CHARACTERS
from decidendi.errors import DecidendiError

FACTS = "1. Ms Sørensen paid €500 – “twice”.\r\n2. See §§ 3.\r3. She left.\n"
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
texts = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]) | st.sampled_from('\n\r",;\t')).filter(
    str.strip
)


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def results(*paths):
    return [(item.id, item.text) if isinstance(item, Document) else str(item) for item in read_inputs(paths)]


@pytest.mark.parametrize(
    "content",
    [
        *(FACTS.encode(e) for e in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        f"\ufeff{FACTS}".encode("utf-16-be"),
    ],
)
def test_encodings_give_one_text_with_its_line_ends(tmp_path, content):
    assert read(save(tmp_path, "case.txt", content)) == Document(FACTS, "case.txt")


@pytest.mark.parametrize("text", ["» 5", "°C (a) Ş.", "Ã©", "Гаме Левепи"])
def test_utf8_that_looks_like_another_encoding_is_not_misread(tmp_path, text):
    assert read(save(tmp_path, "case.txt", text)).text == text


@quick
@given(st.lists(texts, min_size=1, max_size=3), st.sampled_from(",;\t|"))
def test_any_text_survives_every_format(tmp_path_factory, cases, delimiter):
    folder = tmp_path_factory.mktemp("formats")
    table = io.StringIO(newline="")
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(cases)])
    lines = "\n".join(json.dumps({"id": i, "text": t}, ensure_ascii=False) for i, t in enumerate(cases))
    expected = [(str(i), text) for i, text in enumerate(cases)]
    assert results(save(folder, "a.csv", table.getvalue())) == expected
    assert results(save(folder, "a.jsonl", lines)) == expected
    assert read(save(folder, "a.txt", cases[0])).text == cases[0]


@quick
@given(
    st.binary() | texts.map(lambda text: f"id,text\n{text}".encode()),
    st.sampled_from(["txt", "csv", "jsonl", "csv.gz"]),
)
def test_any_bytes_give_a_document_or_one_line(tmp_path_factory, content, suffix):
    answers = results(save(tmp_path_factory.mktemp("bytes"), f"a.{suffix}", content))
    assert answers
    assert all(len(answer.splitlines()) == 1 for answer in answers if isinstance(answer, str))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\nc1,"Zoë, a nurse"\n'),
        ("a.CSV", "sep=;\r\n ID ; Text ;;\r\n;;;\r\nc1;Zoë, a nurse;;\r\n"),
        ("a.csv", 'Our cases,\n\nid,text\nc1,"Zoë, a nurse"\n\ufeffid,text\n\x1a'),
        ("a.csv", 'id, text\nc1, "Zoë, a nurse"\n'),
        ("a.csv", ',id,text\n0,c1,"Zoë, a nurse"\n'.encode("cp1252")),
        ("a.tsv", "id\ttext\rc1\tZoë, a nurse\r".encode("utf-16")),
        ("a.tsv.gz", gzip.compress("id\ttext\nc1\tZoë, a nurse".encode(), mtime=0)),
        ("a.jsonl", '\ufeff{"ID": "c1", "Text": ["Zoë, a nurse"]}\r\n\r\n'),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, content):
    assert list(read_inputs(save(tmp_path, name, content))) == [Document("Zoë, a nurse", "c1")]


def test_a_row_without_an_id_is_named_by_file_and_row(tmp_path):
    path = save(tmp_path, "a.csv", 'text,State\n"One\nline more",MLT\n\nTwo,\n')
    assert list(read_inputs(path)) == [
        Document("One\nline more", "a.csv:2", {"state": "MLT"}),
        Document("Two", "a.csv:4"),
    ]


def test_bad_csv_rows_leave_the_rest(tmp_path):
    path = save(tmp_path, "a.csv", 'id,text\na,\nb,one, two\nc,"said "no" twice"\nd,Fine\ne,"cut short')
    empty, wide, quoted, fine, cut = results(path)
    assert empty == f"{path}, row 2: the text is empty"
    assert wide.startswith(f"{path}, row 3: the header has 2 cells and this row 3")
    assert quoted.startswith(f"{path}, row 4: lines 4 to 4 were not read")
    assert fine == ("d", "Fine")
    assert cut.startswith(f"{path}, row 6: ")


def test_bad_jsonl_rows_leave_the_rest(tmp_path):
    lines = [
        '{"body": "x"}',
        '{"text": "Secret',
        "[1]",
        '{"text": 5}',
        "[" * 100_000,
        r'{"text": "a\ud800b"}',
    ]
    path = save(tmp_path, "a.jsonl", "\n".join(lines))
    *errors, fine = results(path)
    assert [error.partition(": ")[0] for error in errors] == [f"{path}, row {n}" for n in range(1, 6)]
    assert "Secret" not in "".join(errors)
    assert fine == ("a.jsonl:6", "a\ufffdb")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "the text is empty"),
        ("a.txt", "\ufeff \r\n", "the text is empty"),
        ("a.csv", "", "the table is empty"),
        ("a.csv", "id,text\n", "the table is empty"),
        ("a.txt", bytes(range(256)), "is binary"),
        ("a.txt", "No mark".encode("utf-16-le"), "is binary"),
        ("a.txt", "%PDF-1.7\n", "is a damaged PDF"),
        ("a.rtf", "{}", "is an RTF file; open it in Word"),
        ("a.csv.gz", b"\x1f\x8bid,text\n", "is damaged or cut short"),
        ("a.csv", "Cases\nid;body\n1;x\n", "no 'text' column (found 'id', 'body')"),
        ("a.csv", "id,kind,body\n1,text,x\n2,text,y\n", "no 'text' column (found 'id', 'kind', 'body')"),
        (
            "a.csv",
            'id,body\n1,"It had\nmaps, text, photos\nin, it, all"',
            "no 'text' column (found 'id', 'body')",
        ),
        ("a.csv", "c1,Mr Ash has HIV too\n", "no 'text' column (found 'c1', <18 characters>)"),
        ("a.csv", "text,Text\na,b\n", "has two columns named 'text'"),
        ("a.jsonl", '{"body": "x"}\n{"id": 1}\n', "no 'text' column (found 'body', 'id')"),
    ],
)
def test_a_bad_file_is_one_line(tmp_path, name, content, cause):
    path = save(tmp_path, name, content)
    (message,) = results(path)
    assert message.startswith(f"{path}: {cause}")
    with pytest.raises(DecidendiError) as raised:
        read(path)
    assert str(raised.value) == message


def test_a_missing_file_leaves_the_rest(tmp_path):
    gone = tmp_path / "gone.txt"
    assert results(gone, "", save(tmp_path, "Ash v. Malta", "Facts")) == [
        f"{gone}: no such file or folder",
        "an input's name is empty",
        ("Ash v. Malta", "Facts"),
    ]


def test_a_gzip_file_cut_short_gives_its_first_rows_and_an_error(tmp_path):
    content = gzip.compress("".join(f'{{"text": "Case {n}"}}\n' for n in range(20_000)).encode())
    first, *_, last = results(save(tmp_path, "a.jsonl.gz", content[: len(content) // 2]))
    assert first == ("a.jsonl.gz:1", "Case 0")
    assert last.endswith("damaged or cut short")


def test_a_folder_is_read_in_order_without_its_clutter(tmp_path):
    for name in ("b/case.txt", "a/case.txt", ".DS_Store", ".git/HEAD", "Thumbs.db", "~$draft.docx"):
        save(tmp_path, name, name)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    (tmp_path / "none").mkdir()
    assert results(tmp_path) == [("a/case.txt", "a/case.txt"), ("b/case.txt", "b/case.txt")]
    assert results(tmp_path / "none") == [f"{tmp_path / 'none'}: the folder has no files"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FACTS.encode("cp1252"))))
    assert results("-") == [("stdin", FACTS)]


def test_read_takes_one_document_only(tmp_path):
    assert read(save(tmp_path, "a.csv", "text\nOne\n")).text == "One"
    with pytest.raises(DecidendiError, match="several documents"):
        read(save(tmp_path, "a.csv", "text\nOne\nTwo\n"))
    with pytest.raises(DecidendiError, match="is a folder"):
        read(tmp_path)


def test_five_million_characters_are_accepted(tmp_path):
    text = "Zoë " * 1_250_000
    assert read(save(tmp_path, "a.txt", text)).text == text
    assert read(save(tmp_path, "a.csv", f'text\n"{text}"')).text == text


def test_input_past_the_limits_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(600_000_000)
    with pytest.raises(DecidendiError, match="is 600 MB, and the limit for one document is 64 MB"):
        read(tmp_path / "a.txt")
    with pytest.raises(DecidendiError, match="over the limit of 10,000,000 characters"):
        read(save(tmp_path, "a.txt.gz", gzip.compress(b"a" * (MAX_CHARACTERS + 1), 1)))

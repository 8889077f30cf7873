import gzip
import io
import json
from datetime import date

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.documents import Columns, Document, read_bytes

ROWS = [{"Ref": 1, "Facts": "Zoë won.", "Label": "won"}, {"Ref": 2, "Facts": "Ash lost.", "Label": "lost"}]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def parquet(rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file := io.BytesIO())
    return file.getvalue()


TABLES = {
    "a.csv": "Ref;Facts;Label\n1;Zoë won.;won\n2;Ash lost.;lost".encode("cp1252"),
    "a.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "a.json": json.dumps(ROWS, indent=1, ensure_ascii=False).encode("utf-16"),
    "array.jsonl": json.dumps(ROWS, indent=1).encode(),
    "lines.json": "\n".join(map(json.dumps, ROWS)).encode(),
    "wrapped.json": json.dumps({"count": 2, "cases": ROWS}).encode(),
    "pandas.json": json.dumps(
        {name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}
    ).encode(),
    "a.xlsx": xlsx(
        Notes=[["Read me"]], Cases=[["Title"], [], list(ROWS[0]), *(list(r.values()) for r in ROWS)]
    ),
    "a.parquet": parquet(ROWS),
}


@pytest.mark.parametrize("packing", ["", ".gz", ".zip"])
@pytest.mark.parametrize("name", TABLES)
def test_every_table_gives_the_same_documents_and_corpus(tmp_path, write, name, packing):
    data = {"": bytes, ".gz": gzip.compress, ".zip": lambda data: write.zip({name: data})}[packing](
        TABLES[name]
    )
    assert list(read_bytes(data, name + packing, Columns("facts", "REF"))) == [
        Document("Zoë won.", "1", {"ref": "1", "label": "won"}),
        Document("Ash lost.", "2", {"ref": "2", "label": "lost"}),
    ]
    (path := tmp_path / (name + packing)).write_bytes(data)
    corpus = load_corpus(path, CorpusOptions(text_column="facts", id_column="ref"))
    assert [(case.id, case.labels["label"]) for case in corpus.cases] == [("1", "won"), ("2", "lost")]


@pytest.mark.parametrize("name", TABLES)
def test_a_missing_column_is_one_line(upload, name):
    [message] = upload(TABLES[name], name)
    assert "no 'text' column" in message
    assert "--text-column" in message
    [message] = upload(TABLES[name], name, Columns("facts", "number"))
    assert "no 'number' column" in message


def test_one_json_object_is_one_document():
    [hudoc] = read_bytes(b'{"itemid": "001-1", "full_text": "Facts"}', "a.json")
    [plain] = read_bytes(b'{"text": "Facts"}', "a.json")
    assert (hudoc.id, hudoc.text, plain.id) == ("001-1", "Facts", "a.json")


def test_a_long_json_array_on_one_line_is_streamed_and_keeps_its_rows_when_cut(upload):
    texts = [f"{number} " + "é €" * 40_000 for number in range(20)]
    data = json.dumps([{"text": text} for text in texts], ensure_ascii=False).encode()
    assert upload(data, "a.json") == texts
    *whole, message = upload(data[:-10], "a.json")
    assert whole == texts[:-1]
    assert "cut short" in message


def test_a_cell_that_excel_cut_off_is_not_judged_as_whole():
    data = xlsx(A=[["text", "date"], ["x" * 32_767], ["One_x000D_\nTwo", date(2014, 3, 31)]])
    cut, fine = read_bytes(data, "a.xlsx")
    assert str(cut).startswith("a.xlsx, row 2: the text fills Excel's 32,767 characters")
    assert fine == Document("One\r\nTwo", "a.xlsx:3", {"date": "2014-03-31"})


def test_files_and_sheets_named_for_a_split_are_that_split(tmp_path, write):
    sheets = {name: [["text", "label"], [f"Case of {name}", "won"]] for name in ("Test", "Train")}
    (tmp_path / "a.xlsx").write_bytes(xlsx(**sheets))
    tables = {f"{name}.csv": "\n".join(map(",".join, rows)) for name, rows in sheets.items()}
    (tmp_path / "a.zip").write_bytes(write.zip({"README": "About", **tables}))
    (tmp_path / "test.csv").write_text(tables["Test.csv"])
    for name, splits in (
        ("a.xlsx", ["test", "train"]),
        ("a.zip", ["test", "train"]),
        ("test.csv", ["train"]),
    ):
        assert [case.split for case in load_corpus(tmp_path / name).cases] == splits


def test_json_of_a_list_for_each_column_is_not_one_case(upload):
    assert upload('{"ID": ["a", "b"], "text": ["One.", "Two."]}', "a.json") == ["One.", "Two."]
    assert upload('{"labels": ["3", "5"], "text": ["One.", "Two."]}', "a.json") == ["One.\nTwo."]


@pytest.mark.parametrize(
    "records", ['{"text": "One."}\n{"text": "Two."}\n', '[{"text": "One."}, {"text": "Two."}]']
)
def test_records_without_a_file_name_are_not_one_case(upload, records):
    assert upload(records, "stdin") == ["One.", "Two."]

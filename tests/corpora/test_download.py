import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import decidendi
from decidendi.cli import main
from decidendi.corpora.download import download
from decidendi.errors import DecidendiError


def echr_zip(folders):
    file = io.BytesIO()
    lists = [f"{no}VIOLATED_{part}" for no in ("", "NON_") for part in ("ARTICLES", "PARAGRAPHS")]
    case = dict.fromkeys(["DOCNAME", "RESPONDENT", "IMPORTANCE", "CONCLUSION"], "") | {
        name: [] for name in lists
    }
    with zipfile.ZipFile(file, "w") as archive:
        for folder, text in folders.items():
            fields = {"ITEMID": "001-1", "BRANCH": "CHAMBER", "DATE": 2001, "TEXT": [text]}
            archive.writestr(f"{folder}/001-1.json", json.dumps(case | fields))
    return file.getvalue()


@pytest.fixture
def server():
    """Serves `files` on the loopback interface, by way of a redirect as the real hosts do."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            moved = self.path.startswith("/mirror/")
            found = server.files.get(self.path.removeprefix("/files/"), 404)
            status, body = (302, b"") if moved else (found, b"") if isinstance(found, int) else (200, found)
            server.served += [] if moved else [self.path]
            self.send_response(status)
            self.send_header("Location", self.path.replace("/mirror/", "/files/"))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.served, server.url = {}, [], f"http://127.0.0.1:{server.server_port}/mirror"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_both_variants_come_from_one_cached_download(server, tmp_path, capsys):
    server.files["ECHR_Dataset.zip"] = echr_zip({"EN_train": "Mr Doe left.", "EN_train_Anon": "PERSON left."})
    texts = []
    for name in ("echr-2019-anon", "echr-2019", "echr-2019-anon"):
        with pytest.raises(SystemExit, match="0"):
            main(["corpus", "download", name, "--cache", str(tmp_path), "--url", server.url])
        texts += [case.read_text() for case in decidendi.load_corpus(capsys.readouterr().out.strip()).cases]
    assert texts == ["PERSON left.", "Mr Doe left.", "PERSON left."]
    assert len(server.served) == 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (echr_zip({"EN_train": "Facts."})[:-30], "not a whole .zip"),
        (b"<html>Sign in</html>", "not a whole .zip"),
        (b"", "not a whole .zip"),
        (403, r"refused \(HTTP 403\)"),
        (404, "HTTP 404"),
    ],
    ids=["cut short", "a page", "empty", "refused", "absent"],
)
def test_a_bad_reply_is_not_cached(server, tmp_path, reply, message):
    server.files["ECHR_Dataset.zip"] = reply
    with pytest.raises(DecidendiError, match=message):
        download("echr-2019", cache=tmp_path, url=server.url)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_lexglue_appears_only_when_whole(server, tmp_path):
    file = io.BytesIO()
    pq.write_table(pa.table({"text": [["One.", "Two."]], "labels": [[9]]}), file)
    for split in ("train", "validation"):
        server.files[f"ecthr_b/{split}-00000-of-00001.parquet"] = file.getvalue()
    with pytest.raises(DecidendiError, match="HTTP 404"):
        download("lexglue-b", cache=tmp_path, url=server.url)
    assert not list(tmp_path.glob("*/lexglue-b"))
    server.files["ecthr_b/test-00000-of-00001.parquet"] = file.getvalue()
    corpus = decidendi.load_corpus(download("lexglue-b", cache=tmp_path, url=server.url))
    assert [(case.split, case.labels) for case in corpus.cases] == [
        (split, {"at_issue": ("P1-1",)}) for split in ("train", "dev", "test")
    ]
    assert len(server.served) == 4


def test_an_unknown_name(server, tmp_path):
    with pytest.raises(DecidendiError, match="no public corpus 'echr'; give one of echr-2019"):
        download("echr", cache=tmp_path, url=server.url)

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import pytest

import decidendi
from decidendi.cli import main
from decidendi.explain.similar import Index
from decidendi.web import api, records, turns
from decidendi.web.samples import FOLDER, SAMPLES


@pytest.mark.parametrize(
    ("command", "described"),
    [("predict", records.Prediction), ("explain", records.Explanation), ("similar", records.Similar)],
)
@pytest.mark.parametrize("name", ["judgment", "short-account"])
def test_an_answer_is_the_commands_record_as_documented(
    connect, decided, example, capsys, command, described, name
):
    index = ["--index", str(decided)] if command == "similar" else []
    with pytest.raises(SystemExit):
        main([command, str(FOLDER / f"{name}.txt"), "--format", "jsonl", *index])
    body = {"text": example(name), "id": f"{name}.txt", "model": "ecthr"}
    answer = connect(indexes=[Index.open(decided)]).post(f"/api/{command}", json=body).json()
    assert answer == json.loads(capsys.readouterr().out)
    described.model_validate(answer)


def test_offsets_count_code_points_past_emoji_crlf_and_half_a_pair(client, example):
    text = "😀𝔄 \ud83d\r\n\r\n" + example("detention").replace("\n", "\r\n")
    body = json.dumps({"text": text, "target": "violated:3", "budget": 0.5})
    answer = client.post("/api/explain", content=body, headers={"Content-Type": "application/json"}).json()
    assert answer["explained"] == {"target": "violated", "label": "3"}
    late = [passage for passage in answer["passages"] if passage["start"] > 100]
    assert len(late) > 5
    assert all(text[passage["start"] : passage["end"]] == passage["text"] for passage in late)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/predict", {}, "text: Field required"),
        ("/api/predict", {"text": " \n"}, "the text is empty"),
        ("/api/predict", {"text": ["Zorvathine"]}, "text: Input should be a valid string"),
        ("/api/predict", {"text": "Zorvathine", "modle": "x"}, "modle: Extra inputs"),
        ("/api/predict", "Zorvathine", "must be a JSON object"),
        ("/api/explain", {"text": "Zorvathine", "budget": 7}, "the budget is a share"),
        ("/api/explain", {"text": "Zorvathine", "target": "violated:99"}, "unknown label"),
        ("/api/similar", {"text": "Zorvathine"}, "--index DIR"),
        ("/api/read", "Zorvathine", "name: Field required"),
        ("/page/case", {"text": "Zorvathine", "edits": [{"start": 4, "end": 99, "words": ""}]}, "outside"),
    ],
)
def test_a_bad_request_gets_one_line_that_quotes_no_case(client, path, body, cause):
    response = client.post(path, json=body)
    assert response.status_code == 422
    assert cause in response.json()["error"]
    assert "Zorvathine" not in response.text


def test_a_table_gives_its_documents_and_its_bad_rows_up_to_a_limit(client, monkeypatch):
    table = "id,text\na,He was held.\nb,\nc,She was fined.\n"
    answer = records.Upload.model_validate(client.post("/api/read?name=cases.csv", content=table).json())
    assert [(one.id, one.text) for one in answer.documents] == [
        ("a", "He was held."),
        ("c", "She was fined."),
    ]
    assert len(answer.errors) == 1
    monkeypatch.setattr(api, "MOST_DOCUMENTS", 2)
    answer = client.post("/api/read?name=cases.csv", content=table).json()
    assert len(answer["documents"]) == 1
    assert "only the first 2 cases were read" in answer["errors"][-1]


def test_a_users_model_comes_first_but_never_takes_a_bundled_name(connect, ecthr, tmp_path):
    ecthr.save(tmp_path / "ecthr")
    offered = connect(models=[decidendi.load(tmp_path / "ecthr"), ecthr]).get("/api/models").json()
    assert [(one["name"], one["title"]) for one in offered] == [
        ("ecthr-2", "Your model: ecthr-2"),
        ("ecthr", "European Court of Human Rights"),
    ]


def test_without_an_index_of_its_court_the_page_says_how_to_get_one(connect, decided, example):
    other = Index.open(decided)
    other.manifest = other.manifest.model_copy(update={"court": "india"})
    answer = connect(indexes=[other]).post("/page/similar", json={"text": example("detention")}).json()
    assert "make index" in answer["cases"]


def test_a_text_struck_out_to_the_last_word_can_still_be_restored(client):
    body = {"text": "He was held.", "edits": [{"start": 0, "end": 12, "words": ""}]}
    parts = client.post("/page/case", json=body).json()["parts"]
    assert "withheld" in parts["summary"]
    assert "Bold is a prediction" not in parts["findings"]
    assert '<del data-change="0">He was held.</del>' in parts["sheet"]
    body["edits"].append({"start": 0, "end": 0, "words": "He was held."})
    assert "The text is as it was." in client.post("/page/case", json=body).json()["parts"]["summary"]


def test_the_reference_describes_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {f"/api/{name}" for name in ("predict", "explain", "similar", "read", "models")}
    page = client.get("/docs").text
    assert all(path in page for path in paths)
    assert "code points" in page


def test_the_page_offers_every_example(client):
    assert {sample.file for sample in SAMPLES} == {path.name for path in FOLDER.glob("*.txt")}
    assert client.get("/examples/judgment.txt").content == (FOLDER / "judgment.txt").read_bytes()


def test_clients_at_once_each_get_their_own_answer(server, ecthr, example):
    texts = [example("detention")[: 1500 + 50 * place] for place in range(32)]

    def ask(text):
        body, headers = json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
        with urlopen(Request(f"{server.link}api/explain", body, headers)) as response:
            return json.load(response)

    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(ask, texts)) == [one.to_record() for one in ecthr.explain(texts)]


@pytest.mark.parametrize("path", ["/api/read?name=long.txt", "/api/predict"])
def test_long_work_keeps_no_short_request_waiting(client, monkeypatch, path):
    started, finish = threading.Event(), threading.Event()

    def held(work):
        def run(first, *others):
            if len(first) > turns.LONG:
                started.set()
                assert finish.wait(60)
            return work(first[:40], *others)

        return run

    monkeypatch.setattr(api, "read_bytes", held(api.read_bytes))
    monkeypatch.setattr("decidendi.web.asked.Document", held(decidendi.Document))
    with ThreadPoolExecutor(1) as another:
        long = another.submit(client.post, path, json={"text": "He was held. " * turns.LONG})
        assert started.wait(60)
        short = [
            client.post(one, json={"text": "He was held."}) for one in ("/page/case", "/api/read?name=a")
        ]
        finish.set()
    assert [one.status_code for one in (*short, long.result())] == [200, 200, 200]


def test_the_page_names_the_states_of_similar_cases(connect, decided, example):
    answer = connect(indexes=[Index.open(decided)]).post("/page/similar", json={"text": example("detention")})
    assert '<option value="NOR">Norway</option>' in answer.json()["filters"]
    assert "2004 · Norway" in answer.json()["cases"]


def test_a_model_of_no_court_is_drawn_with_its_own_labels(connect, toy_model, toy):
    client, case = connect(models=[toy_model]), {"text": toy.text("won", "west", "land")}
    parts = client.post("/page/case", json=case | {"target": "region:west"}).json()["parts"]
    assert f'title="Strong, for">{toy.cues["west"]}</mark>' in parts["sheet"]
    assert 'data-target="region:west" aria-pressed="true"' in parts["findings"]
    [row] = client.post("/page/rows", json={"cases": [case]}).json()["rows"]
    assert all(f"<span>{label}</span>" in row["html"] for label in ("Won", "West", "Land"))

import asyncio
import http.client
import json
import os
import re
import signal
import socket
import tempfile
from urllib.parse import urlsplit

import psutil
import pytest

from decidendi.errors import DecidendiError
from decidendi.web.guard import Access, Guard
from decidendi.web.server import TOKEN, Server, choose_access

SECRET = "Zorvathine"
CASE = {"text": f"Ms {SECRET} was detained."}
KEY = "a-token-of-twenty-letters"


def ask(link, method, path, body=None, headers=None):
    connection = http.client.HTTPConnection(urlsplit(link).netloc, timeout=60)
    try:
        connection.request(method, path, body, {"Content-Type": "application/json"} | (headers or {}))
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def test_the_command_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


@pytest.mark.parametrize("host", ["localhost:8765", "LOCALHOST", "127.0.0.1:9000", "[::1]:8765", "[::1]"])
def test_loopback_names_are_answered(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.other.example:8765", "localhost:8765@other.example", "192.0.2.1", ""]
)
@pytest.mark.parametrize("path", ["/", "/api/models", "/static/page.js"])
def test_a_foreign_host_is_refused(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://127.0.0.1:8765", 200),
        ("http://other.example", 403),
        ("http://127.0.0.1:9", 403),
        ("null", 403),
    ],
)
def test_a_foreign_origin_is_refused(client, origin, status):
    response = client.post("/api/predict", json=CASE, headers={"Origin": origin})
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_a_page_loads_only_this_servers_files_and_may_load_no_others(client, path):
    response = client.get(path)
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'none'", "'self'"}
    assert response.headers["cache-control"] == "no-store"
    addresses = re.findall(r'(?:src|href)="([^"#]+)"', response.text)
    assert len(addresses) >= 4
    for address in addresses:
        assert re.match(r"/(?!/)", address)
        assert client.get(address).status_code == 200


@pytest.mark.parametrize(
    ("host", "needed"),
    [("127.0.0.1", False), ("localhost", False), ("::1", False), ("0.0.0.0", True), ("", True), ("::", True),
     ("192.0.2.1", True), ("office.example", True)],
)  # fmt: skip
def test_another_address_is_given_a_token(monkeypatch, host, needed):
    monkeypatch.delenv(TOKEN, raising=False)
    first, second = choose_access(host), choose_access(host)
    assert bool(first.token) == needed
    assert (first.token != second.token) == needed
    if needed:
        with pytest.raises(ValueError, match="needs a token"):
            Access(host)


def test_the_users_token_is_taken_unless_it_is_easily_guessed(monkeypatch):
    monkeypatch.setenv(TOKEN, KEY)
    assert choose_access("127.0.0.1").token == KEY
    monkeypatch.setenv(TOKEN, "1234")
    with pytest.raises(DecidendiError, match="at least 16"):
        choose_access("0.0.0.0")


def test_with_a_token_every_request_needs_it(connect):
    client = connect(Access("office.example", KEY), url="http://office.example:8765")
    for path in ("/", "/?token=wrong", "/?token=é", "/docs", "/openapi.json", f"/api/models?token={KEY}"):
        assert client.get(path).status_code == 401
    for header, status in ((f"Bearer {KEY}", 200), (f"Bearer {KEY}x", 401), ("Bearer", 401), (KEY, 401)):
        assert client.post("/api/predict", json=CASE, headers={"Authorization": header}).status_code == status

    welcome = client.get(f"/?token={KEY}")
    assert (welcome.status_code, welcome.url.query) == (200, b"")
    assert "HttpOnly" in welcome.history[0].headers["set-cookie"]
    assert "stays on this computer" not in welcome.text
    assert client.post("/api/predict", json=CASE).status_code == 200
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403


@pytest.mark.parametrize(
    "path", ["/api/predict", "/api/explain", "/api/similar", "/page/case", "/page/report"]
)
def test_a_request_cannot_name_a_models_folder(client, ecthr, path):
    for name in (str(ecthr.predictor.folder), "../bundled/ecthr", "./ecthr"):
        response = client.post(path, json=CASE | {"model": name})
        assert (response.status_code, response.json()) == (
            422,
            {"error": "this server has no such model: give ecthr"},
        )


def test_an_uploads_name_is_never_opened(client, tmp_path):
    (private := tmp_path / "private.txt").write_text(SECRET)
    answer = client.post("/api/read", params={"name": str(private)}, content=b"What was sent.").json()
    assert [document["text"] for document in answer["documents"]] == ["What was sent."]
    assert client.get("/examples/%2e%2e/pyproject.toml").status_code == 404


def test_a_body_declared_too_long_is_refused_before_any_of_it_is_sent(server):
    status, answer = ask(server.link, "POST", "/api/read?name=a.pdf", headers={"Content-Length": "64000001"})
    assert (status, json.loads(answer)) == (413, {"error": "this is over the limit of 64 MB"})


def test_a_body_of_no_declared_length_is_refused_as_soon_as_it_runs_over():
    chunks, sent = [], []

    async def receive():
        chunks.append(b"x" * 1000)
        return {"type": "http.request", "body": chunks[-1], "more_body": len(chunks) < 100}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/read", "headers": [(b"host", b"localhost")]}
    asyncio.run(Guard(None, Access(most_bytes=2500))(scope, receive, send))
    assert (sent[0]["status"], len(chunks)) == (413, 3)


def test_a_large_upload_needs_no_temporary_file(client, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    text = "The applicant was detained. " * 80_000
    assert client.post("/api/read?name=a.txt", content=text).json()["documents"][0]["text"] == text
    assert "not a form" in client.post("/api/read?name=a.txt", files={"file": text}).json()["error"]


def test_a_fault_of_ours_quotes_no_case(client, ecthr, monkeypatch, caplog):
    monkeypatch.setattr(ecthr, "predict", lambda document, answer_all: int(document.text))
    response = client.post("/api/predict", json=CASE)
    assert (response.status_code, response.json()) == (500, {"error": "unexpected ValueError"})
    assert "ValueError" in caplog.text
    assert SECRET not in caplog.text


def test_the_command_stores_and_logs_nothing_and_stops_quietly(serve, tmp_path):
    places = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), TOKEN: KEY}
    with serve(cwd=tmp_path, env=os.environ | places, preexec_fn=heed_interrupts) as running:
        assert running.link.endswith(f"/?token={KEY}")
        assert ask(running.link, "POST", "/api/explain", json.dumps(CASE))[0] == 401
        for path, body, expected in [
            ("/api/explain", json.dumps(CASE), 200),
            ("/page/report", json.dumps(CASE), 200),
            ("/api/predict", json.dumps(CASE)[:-1], 422),
            (f"/api/read?name={SECRET}.txt", CASE["text"], 200),
            (f"/api/read?name={SECRET}.pdf", f"%PDF-1.4 {SECRET}", 200),
        ]:
            assert ask(running.link, "POST", path, body, {"Authorization": f"Bearer {KEY}"})[0] == expected
        running.process.send_signal(signal.SIGINT)
        output = running.process.stdout.read()
    assert SECRET not in output
    assert "Traceback" not in output
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def heed_interrupts():
    """A job in the background inherits a deaf ear."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(DecidendiError, match="is in use"):
        Server(Access(), taken.getsockname()[1])

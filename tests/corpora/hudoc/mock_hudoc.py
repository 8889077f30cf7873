"""A HUDOC on the loopback interface, with the faults that its clients report."""

import json
import re
import threading
from collections import Counter
from datetime import datetime, timedelta
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

CAP, PAGE = 10_000, 500
_TOKEN = re.compile(r'[()]|\w+(?:[<>]?=|:)(?:"[^"]*"|\w+)|\S+')
_TERM = re.compile(r'(\w+)([<>]?=|:)"?([^"]*)"?')


def make_cases(count, first=datetime(2020, 1, 1), days=366, start=0, **fields):
    """Fictional entries, spread over `days`. Every other one is dated in the afternoon."""
    return [
        {
            "itemid": f"001-{100_000 + number}",
            "contentsitename": "ECHR",
            "doctype": "HEJUD",
            "doctypebranch": "CHAMBER",
            "languageisocode": "ENG",
            "respondent": ["FRA", "TUR", "ALB;GBR", "XXX"][number % 4],
            "article": ["6;6-1", "14+P1-1;41", "3"][number % 3],
            "conclusion": "Violation of Art. 6-1",
            "isplaceholder": "False",
            "when": first + timedelta(days=number % days, hours=15 * (number // days % 2)),
        }
        | fields
        for number in range(start, start + count)
    ]


class MockHudoc:
    def __init__(self, cases):
        self.cases = sorted(cases, key=lambda case: case["itemid"])
        self.by_id = {case["itemid"]: case for case in cases}
        self.faults = {}
        """By item id or "search": replies to give first, each (status, headers, body), "drop" or "hang"."""
        self.page = PAGE
        self.ranking_model = None
        self.served = Counter()
        self.requests = []
        self.hanging, self.released = threading.Event(), threading.Event()
        self._found = lru_cache(self._find)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock, self._server.handle_error = self, lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, fields):
        if planned := self.faults.get(fields.get("id", "search")):
            return planned.pop(0)
        if path == "/app/conversion/docx/html/body" and fields.get("id") in self.by_id:
            return self._document(self.by_id[fields["id"]])
        if path != "/app/query/results" or "sort" not in fields:
            return 404, {}, b""
        if self.ranking_model and fields.get("rankingModelId") != self.ranking_model:
            return 404, {}, b""
        found, start, length = self._found(fields["query"]), int(fields["start"]), int(fields["length"])
        rows = found[start : start + min(length, self.page)] if start + length <= CAP else []
        results = [{"columns": _columns(case, fields["select"].split(","))} for case in rows]
        return 200, {}, json.dumps({"resultcount": len(found), "results": results}).encode()

    def _document(self, case):
        if case["isplaceholder"].lower() == "true":
            return 204, {}, b""
        self.served[case["itemid"]] += 1
        body = case.get("html", f"<p><span>The ca</span><span>se {case['itemid']}.</span></p>")
        return 200, {}, f"<style>.s1 {{ font-size:12pt }}</style>{body}".encode()

    def _find(self, query):
        tokens = _TOKEN.findall(query)
        passes = _expression(tokens)
        assert not tokens
        return list(filter(passes, self.cases))


def _columns(case, names):
    when = case["when"]
    older = f"{when.month}/{when.day}/{when.year} 12:00:00 AM"
    dates = {
        "kpdate": f"{when:%Y-%m-%dT%H:%M:%S}.0Z" if when.day % 2 else older,
        "judgementdate": f"{when:%d/%m/%Y} 00:00:00" if case["doctype"].endswith("JUD") else "",
    }
    return {name: dates.get(name) or case.get(name, "") for name in names} | {"rank": "0"}


def _expression(tokens, joiner="OR"):
    parts = []
    while not parts or (tokens[:1] == [joiner] and tokens.pop(0)):
        parts.append(_expression(tokens, "AND") if joiner == "OR" else _factor(tokens))
    join = any if joiner == "OR" else all
    return parts[0] if len(parts) == 1 else lambda case: join(part(case) for part in parts)


def _factor(tokens):
    token = tokens.pop(0)
    if token == "NOT":
        inner = _factor(tokens)
        return lambda case: not inner(case)
    if token == "(":
        inner = _expression(tokens)
        assert tokens.pop(0) == ")"
        return inner
    name, operator, value = _TERM.fullmatch(token).groups()
    if name == "kpdate":
        # A bound with no time means midnight, and so leaves out the rest of its day.
        bound = datetime.fromisoformat(value.removesuffix("Z"))
        return {">=": lambda case: case["when"] >= bound, "<=": lambda case: case["when"] <= bound}[operator]
    return lambda case: value in case[name].split(";")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_GET(self):
        mock, address = self.server.mock, urlsplit(self.path)
        fields = {name: unquote(value) for name, value in (f.split("=") for f in address.query.split("&"))}
        mock.requests.append(fields | {"agent": self.headers["User-Agent"]})
        reply = mock.answer(address.path, fields)
        if reply == "hang":
            mock.hanging.set()
            mock.released.wait(60)
        if reply in ("drop", "hang"):
            self.close_connection = True
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

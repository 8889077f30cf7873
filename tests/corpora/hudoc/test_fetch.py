import json
import subprocess
import sys
from datetime import date, datetime
from types import SimpleNamespace

import pytest

from decidendi.cli import main
from decidendi.corpora.building.build import build_corpus
from decidendi.corpora.hudoc import service
from decidendi.corpora.hudoc.fetch import fetch
from decidendi.corpora.hudoc.record import Record
from decidendi.corpora.hudoc.store import Store
from decidendi.errors import DecidendiError

CHALLENGE = (403, {"cf-mitigated": "challenge"}, b"<title>Just a moment...</title>")


@pytest.fixture
def get(tmp_path):
    return lambda mock, **options: fetch(tmp_path, **{"url": mock.url, "delay": 0} | options)


@pytest.fixture
def pauses(monkeypatch):
    """The client's sleeps, on a clock that moves only with them."""
    slept = []
    monkeypatch.setattr(service, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept)))
    return slept


def stored(folder):
    return {path.stem for path in folder.glob("documents/*.html")}


def ids(cases):
    return {case["itemid"] for case in cases}


def test_lists_all_of_25000_cases_with_the_last_days(serve, make_cases, get, tmp_path):
    cases = make_cases(25_000)
    outside = [
        *make_cases(4, datetime(2021, 1, 1), 1, start=30_000),
        *make_cases(4, datetime(2019, 12, 31), 1, start=40_000),
    ]
    assert any(case["when"] == datetime(2020, 12, 31, 15) for case in cases)
    result = get(serve(cases + outside), since="2020", until="2020", metadata_only=True)
    assert set(Store(tmp_path).metadata()) == ids(cases)
    assert (result.listed, result.fetched, result.failures) == (25_000, 0, [])


def test_one_day_over_the_cap_is_divided_by_state(serve, make_cases, get, tmp_path):
    cases = make_cases(10_100, days=1)
    assert not get(serve(cases), since="2020-01-01", until="2020-01-01", metadata_only=True).failures
    assert set(Store(tmp_path).metadata()) == ids(cases)


def test_what_cannot_be_listed_is_reported(serve, make_cases, get):
    mock = serve(make_cases(10_001, days=1, respondent="FRA"))
    mock.page = 450
    result = get(mock, since="2020-01-01", until="2020-01-01", states="FRA", metadata_only=True)
    assert result.failures == [
        "HUDOC counts 10,001 documents from 2020-01-01 to 2020-01-01, but listed only 10,000 of them"
    ]


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ({}, [0, 1, 2, 3, 4, 5]),
        ({"since": "2020-01-02", "until": date(2020, 1, 4)}, [1, 2, 3]),
        ({"states": ["gbr", "FRA"]}, [0, 2, 4]),
        ({"articles": "p1-1"}, [1, 4]),
        ({"articles": "3, 6", "states": "FRA"}, [0]),
        ({"articles": "1"}, []),
        ({"types": "Decision"}, [6]),
        ({"languages": "French"}, [7]),
        ({"types": "judgments,decisions", "languages": ["ENG", "FRE"], "since": "2020-01-06"}, [5, 6, 7]),
        ({"limit": 2}, [0, 1]),
    ],
)
def test_filters(serve, make_cases, get, tmp_path, filters, numbers):
    decision = make_cases(1, start=6, doctype="HEDEC")
    french = make_cases(1, start=7, doctype="HFJUD", languageisocode="FRE")
    mock = serve(make_cases(6) + decision + french)
    mock.page = 4
    get(mock, **filters)
    assert stored(tmp_path) == {f"001-{100_000 + number}" for number in numbers}


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"staets": "FRA"}, "no filter 'staets'; did you mean states"),
        ({"states": "France"}, "no state 'France'; did you mean FRA"),
        ({"states": 'FRA" OR doctype=PR'}, "no state 'FRA\" OR doctype=PR'"),
        ({"states": ""}, "no state ''"),
        ({"articles": "66"}, "no article '66'"),
        ({"types": "judgmnets"}, "no type 'judgmnets'; did you mean judgments"),
        ({"languages": "GER"}, "no language 'GER'; give one of ENG, FRE"),
        ({"since": "01/02/2020"}, "since: '01/02/2020' is not a date"),
        ({"until": "2021-02-29"}, "until: '2021-02-29' is not a date"),
        ({"since": "2021", "until": "2020"}, "later than until"),
    ],
)
def test_a_bad_filter_is_refused_by_name_before_any_request(serve, get, tmp_path, filters, message):
    mock = serve([])
    with pytest.raises(DecidendiError, match=message):
        get(mock, **filters)
    assert not mock.requests
    assert not any(tmp_path.iterdir())


def test_passing_faults_are_retried(serve, make_cases, get, tmp_path):
    cases = make_cases(4)
    mock = serve(cases)
    no_rows = (200, {}, b'{"resultcount": 4, "results": []}')
    mock.faults = {
        "search": [(503, {}, b""), (200, {}, b"<html>"), no_rows],
        "001-100000": [(200, {}, b""), (429, {}, b"")],
        "001-100001": ["drop", (408, {}, b""), (425, {}, b"")],
        "001-100002": ["hang"],
    }
    assert not get(mock, timeout=1).failures
    assert stored(tmp_path) == ids(cases)


def test_nothing_empty_is_stored_and_the_next_run_tries_again(serve, make_cases, get, tmp_path):
    mock = serve(make_cases(5) + make_cases(1, start=5, isplaceholder="TRUE") + make_cases(1, itemid="../x"))
    mock.faults = {
        "001-100000": [(200, {}, b"")] * 5,
        "001-100001": [(200, {}, b"<style>.s1 { color: red }</style><p>&#xa0;</p>")] * 5,
        "001-100002": [(204, {}, b"")],
        "001-100003": [(404, {}, b"Not found")],
    }
    result = get(mock)
    assert stored(tmp_path) == {"001-100004"}
    assert result.placeholders == 2
    assert result.failures == [
        "HUDOC listed '../x', which is not an item id",
        "001-100000: the reply holds no text",
        "001-100001: the reply holds no text",
        "001-100003: HTTP 404",
    ]
    again = get(mock)
    assert (again.fetched, again.present) == (4, 1)


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([CHALLENGE], "refused .*Cloudflare challenge.*corpus build"),
        ([(200, *CHALLENGE[1:])], "refused"),
        ([(403, {}, b"")], r"refused the request \(HTTP 403\)"),
        ([(429, {}, b"")] * 5, "fewer requests"),
        ([(429, {"Retry-After": "Wed, 01 Jan 2098 00:00:00 GMT"}, b"")], "fewer requests"),
    ],
)
def test_a_refusal_stops_everything(serve, make_cases, get, tmp_path, replies, message):
    mock = serve(make_cases(3))
    mock.faults = {"001-100001": list(replies)}
    with pytest.raises(DecidendiError, match=message):
        get(mock)
    assert len(mock.requests) == 2 + len(replies)
    assert all(request["agent"].startswith("decidendi/") for request in mock.requests)
    assert stored(tmp_path) == {"001-100000"}


def test_an_outage_ends_the_run(serve, make_cases, get):
    mock = serve(make_cases(20))
    mock.faults = {item_id: [(503, {}, b"")] * 5 for item_id in mock.by_id}
    with pytest.raises(DecidendiError, match="seems to be down"):
        get(mock)
    assert len(mock.requests) == 1 + 3 * 5


def test_pauses_a_second_backs_off_and_obeys_retry_after(serve, make_cases, tmp_path, pauses):
    mock = serve(make_cases(3))
    mock.faults = {"001-100001": [(500, {}, b""), (500, {}, b""), (429, {"Retry-After": 30}, b"")]}
    fetch(tmp_path, url=mock.url)
    assert pauses == [1, 1, 2, 4, 30, 1]


def test_ranking_model(serve, make_cases, get):
    mock = serve(make_cases(1))
    mock.ranking_model = "a&b=c d"
    with pytest.raises(DecidendiError, match=r"did not answer the search \(HTTP 404\)"):
        get(mock)
    assert get(mock, ranking_model="a&b=c d").fetched == 1


def test_resumes_after_a_kill(serve, make_cases, get, tmp_path):
    cases = make_cases(60)
    mock = serve(cases)
    mock.faults = {"001-100030": ["hang"]}
    command = ["corpus", "hudoc", "--url", mock.url, "--delay", "0", "--out", tmp_path]
    with subprocess.Popen([sys.executable, "-m", "decidendi", *command]) as process:
        reached = mock.hanging.wait(60)
        process.kill()
    assert reached
    assert len(stored(tmp_path)) == 30
    result = get(mock)
    assert (result.present, result.fetched) == (30, 30)
    assert mock.served == dict.fromkeys(ids(cases), 1)


def test_the_folder_is_checked(serve, get, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine.")
    with pytest.raises(DecidendiError, match="holds something else"):
        get(serve([]))
    (tmp_path / "hudoc.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(DecidendiError, match="has format 2"):
        get(serve([]))


def test_the_command_reports_what_is_missing(serve, make_cases, tmp_path, capsys):
    mock = serve(make_cases(2))
    mock.faults = {"001-100000": [(404, {}, b"")]}
    with pytest.raises(SystemExit, match="1"):
        main(["corpus", "hudoc", "--url", mock.url, "--delay", "0", "--out", str(tmp_path)])
    assert "001-100000: HTTP 404\n2 listed: 1 fetched" in capsys.readouterr().err


def test_a_fetched_folder_builds_with_its_metadata(serve, make_cases, get, tmp_path, judgment):
    html = "".join(f"<p>{line}</p>" for line in judgment(1).splitlines())
    get(serve(make_cases(1, html=html, article="6;8;41")))
    (case,) = build_corpus([tmp_path]).corpus.cases
    assert (case.id, case.year) == ("001-100000", 2020)
    assert case.labels == {"outcome": "violation", "violated": ("6",), "at_issue": ("6", "8")}


@pytest.mark.parametrize(
    "columns",
    [
        {"kpdate": "2020-02-03T00:00:00.0Z"},
        {"kpdate": "2/3/2020 12:00:00 AM"},
        {"kpdate": "", "judgementdate": "03/02/2020 00:00:00"},
    ],
)
def test_dates(columns):
    assert Record.of(columns).date == date(2020, 2, 3)

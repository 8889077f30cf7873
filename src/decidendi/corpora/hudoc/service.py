"""Requests to HUDOC: one at a time, spaced out, and repeated where the fault may pass."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar
from urllib.parse import quote, urlencode

import httpx

from decidendi.corpora.hudoc.record import FIELDS
from decidendi.corpora.network import failure, refusal
from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.reading import read_bytes
from decidendi.documents.row import cell_text
from decidendi.errors import DecidendiError

ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 600
_PASSING = (408, 425, 429, 500, 502, 503, 504)
_DOWN = (502, 503, 504)
_RESUME = "What was fetched is kept"

Result = TypeVar("Result")


class RefusedError(DecidendiError):
    """The service does not want this program's requests, so it gets no more of them."""


class FailedError(DecidendiError):
    """One request got no usable reply."""

    def __init__(self, cause: str, *, passing: bool = True, outage: bool = False) -> None:
        super().__init__(cause)
        self.passing = passing
        self.outage = outage
        """The whole service seems to be down, not just this document."""


@dataclass(frozen=True)
class Page:
    total: int
    rows: list[dict[str, str]]


class Service:
    def __init__(self, client: httpx.Client, delay: float, ranking_model: str | None = None) -> None:
        self._client = client
        self._delay = delay
        self._ranking = {"rankingModelId": ranking_model} if ranking_model else {}
        self._not_before = 0.0

    def page(self, query: str, start: int, length: int) -> Page:
        fields = {"query": query, "select": ",".join(FIELDS), "sort": "itemid Ascending"}
        fields |= {"start": str(start), "length": str(length), **self._ranking}
        try:
            return self._get("/app/query/results", fields, lambda body: _page(body, start))
        except FailedError as error:
            raise DecidendiError(f"HUDOC did not answer the search ({error}). {_RESUME}.") from None

    def document(self, item_id: str) -> bytes | None:
        """The HTML of a document, or None where HUDOC holds only a placeholder for it."""
        return self._get("/app/conversion/docx/html/body", {"library": "ECHR", "id": item_id}, _document)

    def _get(self, path: str, fields: Mapping[str, str], read: Callable[[bytes | None], Result]) -> Result:
        # Percent-encoded throughout, as HUDOC's own pages do it: httpx would write a space as "+".
        address = f"{path}?{urlencode(fields, quote_via=quote)}"
        for attempt in range(1, ATTEMPTS):
            try:
                return read(self._request(address, last=False))
            except FailedError as error:
                if not error.passing:
                    raise
                self._hold(self._delay * 2**attempt)
        return read(self._request(address, last=True))

    def _request(self, address: str, last: bool) -> bytes | None:
        if (wait := self._not_before - time.monotonic()) > 0:
            time.sleep(wait)
        try:
            with self._client.stream("GET", address) as response:
                self._check(response, last)
                body = _body(response)
                return None if response.status_code == 204 else body
        except httpx.RequestError as error:
            outage = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise FailedError(failure(error), outage=outage) from None
        finally:
            self._hold(self._delay)

    def _check(self, response: httpx.Response, last: bool) -> None:
        status = response.status_code
        if how := refusal(response):
            raise RefusedError(
                f"HUDOC refused the request ({how}), and decidendi does not work around a refusal. "
                f"{_RESUME}. You can download documents in a browser and give them to `corpus build`."
            )
        if status in (200, 204):
            return
        asked = _seconds(response.headers.get("retry-after", ""))
        if asked > LONGEST_WAIT_SECONDS or (status == 429 and last):
            raise RefusedError(
                f"HUDOC asks for fewer requests (HTTP {status}). {_RESUME}: "
                "run the same command later, with a longer --delay."
            )
        self._hold(asked)
        raise FailedError(f"HTTP {status}", passing=status in _PASSING, outage=status in _DOWN)

    def _hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)


def _body(response: httpx.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise FailedError(f"the reply is over the limit of {MAX_BYTES // 10**6} MB", passing=False)
    return bytes(body)


def _seconds(retry_after: str) -> float:
    """Retry-After holds a number of seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0


def _page(body: bytes | None, start: int) -> Page:
    try:
        reply = json.loads(body or b"")
        rows = [{name: cell_text(row["columns"].get(name)) for name in FIELDS} for row in reply["results"]]
        page = Page(int(reply["resultcount"]), rows)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise FailedError("the reply is not a list of results") from None
    if not rows and start < page.total:
        raise FailedError(f"no rows from {start:,} on, of {page.total:,}")
    return page


def _document(body: bytes | None) -> bytes | None:
    if body is None:
        return None
    document = next(read_bytes(body, "reply.html"))
    if isinstance(document, DecidendiError) or not any(map(str.isalnum, document.text)):
        raise FailedError("the reply holds no text")
    return body

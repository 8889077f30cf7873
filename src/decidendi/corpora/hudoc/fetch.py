"""A search of HUDOC becomes a folder of documents and their metadata."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from decidendi.corpora.hudoc.filters import Filters
from decidendi.corpora.hudoc.listing import Listing
from decidendi.corpora.hudoc.record import Record
from decidendi.corpora.hudoc.service import FailedError, Service
from decidendi.corpora.hudoc.store import Store
from decidendi.corpora.network import TIMEOUT_SECONDS, open_client
from decidendi.documents.row import shown
from decidendi.errors import DecidendiError

URL = "https://hudoc.echr.coe.int"
_MOST_OUTAGES = 3
# An id becomes a file's name.
_SAFE_ID = re.compile(r"[0-9]{3}-[0-9A-Za-z-]{1,60}")


@dataclass
class Fetched:
    listed: int = 0
    fetched: int = 0
    present: int = 0
    """Fetched by an earlier run."""
    placeholders: int = 0
    """Entries for a language in which the document does not exist."""
    failures: list[str] = field(default_factory=list)
    """A line for each thing that is missing. The next run tries again."""


def fetch(
    out: str | Path,
    *,
    url: str = URL,
    delay: float = 1.0,
    timeout: float = TIMEOUT_SECONDS,
    limit: int | None = None,
    metadata_only: bool = False,
    ranking_model: str | None = None,
    track: Callable[[Sequence[str]], Iterable[str]] = iter,
    **filters: object,
) -> Fetched:
    """Fetch what `out` lacks. The filters are since, until, articles, states, types and languages."""
    wanted, result = Filters.of(filters), Fetched()
    with open_client(url, timeout=timeout) as client:
        store, service = Store.create(Path(out)), Service(client, delay, ranking_model)
        rows = _list(service, wanted, limit, result)
        store.add_metadata(rows)
        missing = [item_id for item_id in rows if not store.has(item_id)]
        result.listed, result.present = len(rows), len(rows) - len(missing)
        if not metadata_only:
            _fetch_documents(service, store, track(missing), result)
    return result


def _list(service: Service, wanted: Filters, limit: int | None, result: Fetched) -> dict[str, dict[str, str]]:
    listing, rows = Listing(service, wanted), {}
    for row in listing:
        record = Record.of(row)
        if not wanted.passes(record):
            continue
        if record.is_placeholder:
            result.placeholders += 1
        elif _SAFE_ID.fullmatch(row["itemid"]):
            rows[row["itemid"]] = row
        else:
            result.failures.append(f"HUDOC listed {shown(row['itemid'])}, which is not an item id")
        if len(rows) == limit:
            break
    result.failures += listing.gaps
    return rows


def _fetch_documents(service: Service, store: Store, item_ids: Iterable[str], result: Fetched) -> None:
    outages = 0
    for item_id in item_ids:
        try:
            html = service.document(item_id)
        except FailedError as error:
            result.failures.append(f"{item_id}: {error}")
            outages = outages + 1 if error.outage else 0
            if outages == _MOST_OUTAGES:
                raise DecidendiError(
                    f"HUDOC seems to be down ({error}). What was fetched is kept: run the same command later."
                ) from None
            continue
        outages = 0
        if html is None:
            result.placeholders += 1
        else:
            store.add_document(item_id, html)
            result.fetched += 1

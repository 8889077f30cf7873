"""A stream of documents in batches of like size, which depend on the input alone."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from decidendi.documents.document import Document
from decidendi.documents.unparsed import Item, Unparsed

AnyItem = TypeVar("AnyItem", bound=Item)

_BATCH_CHARACTERS = 250_000
# What any document costs, however short.
_OVERHEAD = 1000


def in_batches(items: Iterable[AnyItem]) -> Iterator[list[AnyItem]]:
    batch: list[AnyItem] = []
    size = 0
    for item in items:
        batch.append(item)
        size += _OVERHEAD + _size(item)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _size(item: Item) -> int:
    if isinstance(item, Document):
        return len(item.text) + sum(map(len, item.metadata.values()))
    return len(item.data) if isinstance(item, Unparsed) else 0

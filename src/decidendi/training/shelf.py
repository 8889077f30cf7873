"""A list that lives on disk, so that training holds one batch in memory and not the corpus."""

import copy
import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Self, TypeVar

from decidendi.corpora.spool import Spool

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """Pickle is safe here: only this process can reach the file, and no model keeps it."""

    def __init__(self, items: Iterable[Item]) -> None:
        spool = Spool()
        self._readers: list[Callable[[], bytes]] = [spool.keep_bytes(pickle.dumps(item)) for item in items]

    def __len__(self) -> int:
        return len(self._readers)

    def __getitem__(self, index: int) -> Item:
        item: Item = pickle.loads(self._readers[index]())
        return item

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))

    def take(self, indexes: Iterable[int]) -> Self:
        part = copy.copy(self)
        part._readers = [self._readers[index] for index in indexes]
        return part

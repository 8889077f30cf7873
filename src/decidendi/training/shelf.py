"""A list that lives on disk, so that training holds one batch in memory and not the corpus."""

import copy
import pickle
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

from decidendi.corpora.spool import Spool

Item = TypeVar("Item")
Made = TypeVar("Made")
Reader = Callable[[], bytes]


class Shelf(Generic[Item]):
    """Pickle is safe here: only this process can reach the file, and no model keeps it."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._spool = Spool()
        self._readers: list[Reader] = [self._keep(item) for item in items]
        # Shared with every shelf that is taken or made from this one.
        self._made: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self._readers)

    def __getitem__(self, index: int) -> Item:
        item: Item = pickle.loads(self._readers[index]())
        return item

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))

    def __add__(self, other: "Shelf[Item]") -> Self:
        return self._holding(self._readers + other._readers)

    def append(self, item: Item) -> None:
        self._readers.append(self._keep(item))

    def take(self, indexes: Iterable[int]) -> Self:
        return self._holding([self._readers[index] for index in indexes])

    def blocks(self, size: int) -> Iterator[list[Item]]:
        return (list(self._holding(self._readers[at : at + size])) for at in range(0, len(self), size))

    def map(
        self,
        key: Hashable,
        make: Callable[[Item], Made],
        track: Callable[[list[Reader]], Iterable[Reader]] = iter,
    ) -> "Shelf[Made]":
        """What `make` gives for each item. Under one `key`, no item is done twice, even in a later run."""
        done: dict[Reader, Reader] = self._made.setdefault(key, {})
        for reader in track([reader for reader in dict.fromkeys(self._readers) if reader not in done]):
            done[reader] = self._keep(make(pickle.loads(reader())))
        made: Any = self._holding([done[reader] for reader in self._readers])
        return made  # type: ignore[no-any-return]

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gave when it was first called under `key` for just these items."""
        key = key, tuple(self._readers)
        if key not in self._made:
            self._made[key] = make()
        made: Made = self._made[key]
        return made

    def _keep(self, item: object) -> Reader:
        return self._spool.keep_bytes(pickle.dumps(item))

    def _holding(self, readers: list[Reader]) -> Self:
        part = copy.copy(self)
        part._readers = readers
        return part

"""The one error that users are meant to see."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


class DecidendiError(Exception):
    """Input that cannot be used. The message is one line, names the cause, and quotes no case text."""


def raising(items: Iterable[Item | DecidendiError]) -> Iterator[Item]:
    """A stream that gives a bad item's error in its place becomes one that stops there."""
    for item in items:
        if isinstance(item, DecidendiError):
            raise item
        yield item

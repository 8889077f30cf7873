"""Slow work is done off the server's own thread, and short work never queues behind long."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from itertools import product
from typing import ParamSpec, TypeVar

from decidendi.web.asked import Case, Rows

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LONG = 300_000
"""The characters of text, or bytes of a file, that take a second or more."""

# One thread a queue: the work holds the interpreter's lock, so more would only hold more cases in memory.
# Files queue apart from texts, since a short PDF must wait for a long one: pdfium reads one at a time.
_QUEUES = {key: ThreadPoolExecutor(1, "decidendi") for key in product((False, True), repeat=2)}


def queue_for(body: object) -> ThreadPoolExecutor:
    if isinstance(body, bytes):
        return _QUEUES[True, len(body) > LONG]
    cases = body.cases if isinstance(body, Rows) else (body,) if isinstance(body, Case) else ()
    return _QUEUES[False, sum(len(case.text) for case in cases) > LONG]


def in_turn(work: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
    """Makes a route of slow work, which waits in the queue that suits its `body`."""

    @wraps(work)
    async def route(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        return await asyncio.wrap_future(queue_for(named["body"]).submit(work, *arguments, **named))

    return route

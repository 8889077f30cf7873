"""How large one document may be. A table may have any number of them."""

from typing import IO

from decidendi.errors import DecidendiError

MAX_CHARACTERS = 10_000_000
"""Several times the longest judgments."""
MAX_BYTES = 64_000_000
"""For a document's file or a table's line: room for MAX_CHARACTERS even where JSON escapes every one."""
MAX_PAGES = 10_000
MAX_UNPACKED = 1_000_000_000
"""For a zip archive."""
MAX_OFFICE_BYTES = 250_000_000
"""For a PDF, Word or Excel file once unpacked. A workbook's texts must all be in memory."""
MAX_RATIO = 100
"""How many times its own size a file may unpack to, once past MAX_BYTES. Text packs to a third or a fifth."""

TOO_LONG = f"the text is over the limit of {MAX_CHARACTERS:,} characters"
TOO_LARGE = f"is over the limit of {MAX_BYTES // 10**6} MB for one document"


def read_whole(stream: IO[bytes], source: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise DecidendiError(f"{source}: {TOO_LARGE}")
    return data


def check_unpacked(unpacked: int, packed: int, source: str) -> None:
    if unpacked > max(MAX_BYTES, MAX_RATIO * packed):
        raise DecidendiError(
            f"{source}: unpacks to over {MAX_RATIO} times its size, as no real cases do; reading stopped"
        )

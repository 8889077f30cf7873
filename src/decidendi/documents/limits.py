"""How large one document may be. A table may have any number of them."""

MAX_CHARACTERS = 10_000_000
"""Several times the longest judgments."""
MAX_BYTES = 64_000_000
"""For a document's file or a table's line: room for MAX_CHARACTERS even where JSON escapes every one."""

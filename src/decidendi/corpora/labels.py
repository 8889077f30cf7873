"""A table's column of labels, as people and programs write it, becomes a target."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from decidendi.courts.court import Label
from decidendi.documents.row import Row, cell_text, is_null

# How R, pandas, Excel and databases write a null into a CSV file. "None" is not here: it is often a label.
NULLS = frozenset({"na", "n/a", "#n/a", "nan", "<na>", "null", "\\n"})
_ITEM = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[0-9.]++)(\s++(?=['"0-9-]))?""")
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")

LabelCell = str | list[str] | None
"""A cell before its column is known to be multi-label: one label or "", a list of labels, or unknown."""


def each_label(label: Label) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label


def label_key(label: str) -> str:
    """Labels with the same key are one label."""
    return "".join(_spelling(unicodedata.normalize("NFKC", label)).split()).casefold().removesuffix(".")


def label_cell(row: Row, column: str) -> LabelCell:
    value = row.cells.get(column)
    if isinstance(value, str):
        value = _written_list(value.strip())
    if isinstance(value, list | tuple | set | frozenset):
        if any(isinstance(item, Mapping | list) for item in value):
            raise row.error(f"{column!r} holds a list of something other than labels")
        labels = [cell_text(item) for item in value]
    elif isinstance(value, Mapping):
        raise row.error(f"{column!r} holds an object, not a label or a list of labels")
    elif is_null(value) or (text := cell_text(value)).casefold() in NULLS:
        return None
    elif ";" in text:
        labels = text.split(";")
    else:
        return _spelling(text)
    return [label for label in map(_spelling, labels) if label]


def column_labels(cells: Sequence[LabelCell], multi: bool = False) -> list[Label | None]:
    """Each cell's value, None where unknown. A label is spelt as the column most often spells it."""
    rows = [cell if isinstance(cell, list) else [cell] if cell else [] for cell in cells]
    counts = Counter(label for labels in rows for label in labels)
    commonest: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        commonest.setdefault(label_key(label), label)
    values = [tuple(sorted({commonest[label_key(label)] for label in labels})) for labels in rows]
    if multi or any(isinstance(cell, list) for cell in cells):
        return [None if cell is None else value for cell, value in zip(cells, values, strict=True)]
    return [value[0] if value else None for value in values]


def _spelling(label: str) -> str:
    label = " ".join(label.split())
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(label)) else label


def _written_list(text: str) -> object:
    """pandas writes a list into a CSV cell as "['3', '6']"."""
    if text.startswith("[") and text.endswith("]"):
        try:
            # NumPy leaves out the commas, and Python would join the strings.
            return ast.literal_eval(_ITEM.sub(lambda item: item[1] + "," * bool(item[2]), text))
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            pass
    return text

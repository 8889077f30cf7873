"""Parquet."""

import io
from collections.abc import Iterator

from decidendi.documents.columns import Columns
from decidendi.documents.formats.header import check_names
from decidendi.documents.limits import MAX_BYTES, check_unpacked
from decidendi.documents.packing import with_random_access
from decidendi.documents.row import Row, column_key
from decidendi.errors import DecidendiError

_MOST_ROWS_AT_ONCE = 256


def read_parquet(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    import pyarrow.parquet

    file = with_random_access(stream, source)
    table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    names = [column_key(name) for name in table.schema_arrow.names]
    check_names(names, source)
    if columns.text_among(names) is None:
        raise DecidendiError(f"{source}: {columns.no_text(names)}")
    groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
    sizes = [group.total_byte_size for group in groups]
    check_unpacked(sum(sizes), file.seek(0, io.SEEK_END), source)
    if any(size > MAX_BYTES * max(group.num_rows, 1) for group, size in zip(groups, sizes, strict=True)):
        raise DecidendiError(f"{source}: has a row of over {MAX_BYTES // 10**6} MB")
    # A cell may be as large as its whole group and yet stand in every row, by way of a dictionary.
    at_once = min(max(2 * MAX_BYTES // max([1, *sizes]), 1), _MOST_ROWS_AT_ONCE)
    number = 0
    for batch in table.iter_batches(at_once, use_threads=False):
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            number += 1
            if any(cell not in (None, "") for cell in cells):
                yield Row(source, number, dict(zip(names, map(_decoded, cells), strict=True)))


def _decoded(cell: object) -> object:
    """Some writers do not mark their strings as such."""
    return cell.decode("utf-8", "replace") if isinstance(cell, bytes) else cell

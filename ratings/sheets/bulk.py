"""Long, regular text files, which Arrow reads five times as fast as the csv module."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .grids import Grid

# By position: a column's distinct cells, and for each row the index of its own.
Cells = dict[int, tuple[list[Any], NDArray[np.int32]]]
# Below this, importing Arrow takes longer than it saves.
LONG_BYTES = 2_000_000


def read_regular(grid: Grid, header_row: int, width: int, wanted: set[int], max_rows: int) -> Cells | None:
    """None unless each line below the header is one whole row: only then do both readers agree."""
    data = grid.data
    if len(data) < LONG_BYTES:
        return None
    if grid.encoding.lower() not in ("ascii", "utf-8"):
        data = data.decode(grid.encoding).encode()
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    # Arrow can't be stopped at the limit, so it gets only files that are within it.
    if not 0 < lines - header_row <= max_rows or b"\n" not in data or (b'"' in data and b' "' in data):
        return None
    import pyarrow as pa
    from pyarrow import csv

    names, kind = [str(at) for at in wanted], pa.dictionary(pa.int32(), pa.string())
    pool = pa.system_memory_pool()  # Arrow's own keeps what it has freed.
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(
                use_threads=False,
                block_size=1 << 23,
                skip_rows=header_row,
                column_names=list(map(str, range(width))),
            ),
            csv.ParseOptions(delimiter=grid.separator, ignore_empty_lines=False),
            csv.ConvertOptions(include_columns=names, column_types=dict.fromkeys(names, kind)),
            pool,
        )
    except pa.ArrowInvalid:
        return None
    if header_row + len(table) != lines:
        return None
    table = table.combine_chunks(pool)
    pool.release_unused()
    columns = zip(wanted, (column.chunk(0) for column in table.columns), strict=True)
    return {at: (column.dictionary.to_pylist(), column.indices.to_numpy()) for at, column in columns}

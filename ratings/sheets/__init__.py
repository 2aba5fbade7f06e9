"""Results files (CSV, TSV, XLSX) as people save them. Importing this imports numpy."""

from .errors import DateOrderError, HeaderError, SheetError
from .layouts import LAYOUTS, ROLES
from .reader import MAX_BYTES, read_results
from .sheet import Sheet, SheetResult

__all__ = [
    "LAYOUTS",
    "MAX_BYTES",
    "ROLES",
    "DateOrderError",
    "HeaderError",
    "Sheet",
    "SheetError",
    "SheetResult",
    "read_results",
]

"""Results files (CSV, TSV, Markdown, XLSX) as people save them. Importing this imports numpy."""

from .errors import BadRows, DateOrderError, EncodingError, Fault, HeaderError, Note, SheetError
from .layouts import LAYOUTS
from .reader import MAX_BYTES, read_results
from .roles import ROLES
from .sheet import Sheet, SheetResult

__all__ = [
    "LAYOUTS",
    "MAX_BYTES",
    "ROLES",
    "BadRows",
    "DateOrderError",
    "EncodingError",
    "Fault",
    "HeaderError",
    "Note",
    "Sheet",
    "SheetError",
    "SheetResult",
    "read_results",
]

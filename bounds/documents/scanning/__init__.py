"""Turns files into `parts`, with inputs followed and macros expanded.

`project` opens the files. `latex`, and `markdown` on top of it, walk a `text` and write its parts
into an `outline`. `delimiters` finds where a formula ends, and `strays` notices one that no known
command opened.
"""

from bounds.documents.scanning.files import documents_in, is_document
from bounds.documents.scanning.project import Scanned, scan_file, scan_text

__all__ = ["Scanned", "documents_in", "is_document", "scan_file", "scan_text"]

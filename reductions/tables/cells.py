"""What one cell's text means: missing, Boolean, a number or a word."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from unicodedata import normalize

# In small letters and capitals too, but "Na" is sodium.
MISSING = frozenset(
    spelling
    for word in ("", "?", "NA", "N/A", "NaN", "Null")
    for spelling in (word, word.lower(), word.upper())
)

BOOLEAN_PAIRS = (
    ("1", "0"),
    ("1", "-1"),
    ("+", "-"),
    ("true", "false"),
    ("t", "f"),
    ("yes", "no"),
    ("y", "n"),
)
TRUTH = {word: word == pair[0] for pair in BOOLEAN_PAIRS for word in pair}

OTHER_MARK = {".": ",", ",": "."}
# A spreadsheet saves a number as it shows it, with the sign of its currency or percentage.
UNIT_SIGNS = "$€£¥₹%"

_LOOK_ALIKES = str.maketrans("\xa0\u2009\u202f−", "   -", "\ufeff\u200b")


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    group, point = rf"[{OTHER_MARK[mark]} '’]", re.escape(mark)
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:{point}\d*)?|{point}\d+)(?:e[-+]?\d{{1,4}})?"
    return re.compile(rf"[-+]?(?:{digits}|(?a:inf|infinity))", re.IGNORECASE)


def clean(cell: str) -> str:
    """The cell trimmed, and in one spelling of those that look alike."""
    if cell.isascii():
        return cell.strip()
    return normalize("NFC", cell).translate(_LOOK_ALIKES).strip()


def number(cell: str, mark: str) -> Decimal | None:
    """The exact value of a cleaned cell, if it is a number with this decimal mark."""
    if not _pattern(mark).fullmatch(cell):
        return None
    for grouping in (OTHER_MARK[mark], " ", "'", "’"):
        cell = cell.replace(grouping, "")
    return Decimal(cell.replace(mark, "."))


def is_number(cell: str) -> bool:
    """Whether a cleaned cell is a number with either decimal mark."""
    # Most cells are plain digits or words, and then no pattern has to be compiled.
    if cell.isdecimal() or (cell[:1].isalpha() and cell[:3].lower() != "inf"):
        return cell.isdecimal()
    return any(_pattern(mark).fullmatch(cell) for mark in OTHER_MARK)


def is_text(cell: str) -> bool:
    """Whether a cleaned cell is neither missing nor a number."""
    return cell not in MISSING and not is_number(without_sign(cell, UNIT_SIGNS))


def without_sign(cell: str, signs: str) -> str:
    """The cell without a currency or per cent sign at either end, or after its minus."""
    minus = "-" * cell.startswith("-")
    return minus + cell.removeprefix("-").strip(signs + " ")


def spelled(value: Decimal) -> str:
    """The one way in which a number is shown, however the file wrote it."""
    if not value.is_finite():
        return "inf" if value > 0 else "-inf"
    if not value:
        return "0"
    digits, e, exponent = format(value, "f" if abs(value.adjusted()) < 21 else "e").partition("e")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + e + exponent


def folded(cell: str) -> str:
    """What a cleaned cell is compared by, where letter case and `1` against `1.0` do not count."""
    readings = {number(cell, mark) for mark in OTHER_MARK}
    values = [value for value in readings if value is not None]
    return spelled(values[0]) if len(values) == 1 else cell.casefold()


def boolean_pair(words: Iterable[str]) -> tuple[str, str] | None:
    """The spellings of true and false, if these folded cells, where not empty, keep to one pair."""
    present = set(words) - {""}
    return next((pair for pair in BOOLEAN_PAIRS if present.issubset(pair)), None)


def quoted(cell: str) -> str:
    """A cell or name for a message."""
    return repr(cell if len(cell) <= 60 else cell[:57] + "...")


def listed(cells: Iterable[str], most: int = 8) -> str:
    """The first few cells or names, for a message."""
    every = list(cells)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more

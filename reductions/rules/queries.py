"""A rule as SQL and as a pandas query.

Names and values are always quoted. A query has to select the same rows whether a loader kept a
cell as the table spells it or made it a number, a truth value or a null, so it allows for each.
"""

import keyword
from collections.abc import Callable, Iterable
from decimal import Decimal
from unicodedata import is_normalized

from reductions.errors import DataError
from reductions.tables.cells import is_number, number, quoted, spelled
from reductions.tables.conditions import Condition, Terms

LANGUAGES = ("sql", "pandas")

# What pandas.read_csv takes for missing unless it is told otherwise.
_PANDAS_GAPS = frozenset({"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"})


def query(terms: Terms, language: str) -> str:
    """An expression that is true in the rows that the rule accepts."""
    if language == "sql":
        return _joined(terms, _sql, " AND ", " OR ", true="1 = 1", false="1 = 0")
    if language == "pandas":
        # A query must give a value for each row, and every frame has an index.
        true, false = (f"index.isna() {word} index.notna()" for word in ("or", "and"))
        return _joined(terms, _pandas, " and ", " or ", true, false)
    raise DataError(f"the language is {language!r}, but must be {' or '.join(LANGUAGES)}")


def _joined(
    terms: Terms, write: Callable[[Condition], str], both: str, either: str, true: str, false: str
) -> str:
    texts = [both.join(map(write, term)) or true for term in terms]
    return either.join(f"({text})" if terms[1:] else text for text in texts) or false


def _threshold(condition: Condition) -> tuple[str, Decimal] | None:
    """The comparison with a number that the condition is. A flag of 1 and 0 may be a count."""
    if isinstance(condition.value, Decimal):
        return condition.op, condition.value
    if condition.kind == "boolean" and is_number(condition.value or ""):
        return (">=", Decimal(1)) if condition.truth else ("<=", Decimal(0))
    return None


def _spellings(condition: Condition) -> list[str]:
    """The cells that equal the value or, for `missing` and `present`, that are missing."""
    if condition.value is None:
        return list(condition.gaps)
    value = str(condition.value)
    cases = (value.lower(), value.title(), value.upper()) if condition.kind == "boolean" else ()
    others = condition.gaps if condition.op == "!=" else ()
    return list(dict.fromkeys((value, *cases, *condition.spellings, *others)))


def _sql(condition: Condition) -> str:
    name = '"' + condition.column.replace('"', '""') + '"'
    op, cells = condition.op, _spellings(condition)
    threshold = _threshold(condition)
    if threshold or condition.kind == "date":
        for gap in condition.gaps:
            name = f"NULLIF({name}, {_sql_text(gap)})"
            if (code := number(gap, ".")) is not None:
                name = f"NULLIF({name}, {_sql_number(code)})"
        if threshold:
            # Adding 0 makes SQLite compare as numbers in a column that was imported as text.
            return f"{name} + 0 {threshold[0]} {_sql_number(threshold[1])}"
        return f"{name} {op} {_sql_text(cells[0])}"
    if condition.value is None:
        test = f"{name} IS NULL OR {name} IN ({_sql_list(cells)})" if cells else f"{name} IS NULL"
        return f"NOT ({test})" if op == "present" else f"({test})"
    truths = {str(int(cell.lower() == "true")) for cell in cells if _is_truth(cell)}
    if len(cells := cells + sorted(truths)) == 1:
        return f"{name} {'<>' if op == '!=' else '='} {_sql_text(cells[0])}"
    return f"{name} {'NOT IN' if op == '!=' else 'IN'} ({_sql_list(cells)})"


def _sql_list(cells: Iterable[str]) -> str:
    return ", ".join(map(_sql_text, cells))


def _sql_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _sql_number(value: Decimal) -> str:
    return spelled(value).replace("inf", "9e999")


def _pandas(condition: Condition) -> str:
    name = condition.column
    if name in ("inf", "Inf") or not name.isprintable() or _is_refolded(name):
        raise DataError(f"no pandas query can name the column {quoted(name)}. Rename it")
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
        name = "`" + name.replace("`", "``") + "`"
    op, cells = condition.op, _spellings(condition)
    threshold = _threshold(condition)
    if threshold or condition.kind == "date":
        gaps = [gap for gap in condition.gaps if gap not in _PANDAS_GAPS]
        if threshold:
            if gaps:
                name += f".astype('object').replace({_pandas_list(gaps)}, 'nan').astype('float')"
            return f"{name} {threshold[0]} {spelled(threshold[1])}"
        test = f"{name} {op} {_pandas_text(cells[0])}"
        return f"{test} and {name} not in {_pandas_list(gaps)}" if gaps else test
    listed = _pandas_list(cells)
    if op == "missing":
        return f"({name}.isna() or {name} in {listed})"
    if op != "=":
        return f"{name}.notna() and {name} not in {listed}"
    return (
        f"{name} == {listed[1:-1]}"
        if listed[1:-1] == _pandas_text(cells[0])
        else (f"{name} in {listed}")
    )


def _is_refolded(name: str) -> bool:
    """Whether Python would spell the name otherwise, as it makes `µ` a Greek letter."""
    return any(f"a{c}".isidentifier() and not is_normalized("NFKC", c) for c in name)


def _pandas_list(cells: list[str]) -> str:
    items = list(map(_pandas_text, cells))
    items += [cell.title() for cell in cells if _is_truth(cell)]
    items += [spelled(value) for cell in cells if (value := number(cell, ".")) is not None]
    return f"[{', '.join(dict.fromkeys(items))}]"


def _pandas_text(text: str) -> str:
    """pandas seeks backticks and the ends of strings before Python does, so they are escaped."""
    plain = (c if c.isprintable() and c not in "'\"`\\@" else _escape(c) for c in text)
    return f"'{''.join(plain)}'"


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 256 else f"\\U{code:08x}"


def _is_truth(cell: str) -> bool:
    return cell.lower() in ("true", "false")

"""The file that holds a rule: JSON, in format 1."""

import json
from decimal import Decimal
from typing import Any

from reductions.errors import DataError
from reductions.rules.rule import TableRule, rule_text
from reductions.tables.cells import TRUTH, number, spelled
from reductions.tables.conditions import Condition
from reductions.tables.options import Options
from reductions.tables.text import FilePath, TextFile
from reductions.tables.typed import moment

KIND = "noisypac rule"
FORMAT = 1
MAX_CHARACTERS = 50_000_000

_OPS = {
    "boolean": ("=",),
    "numeric": (">=", "<="),
    "categorical": ("=", "!="),
    "date": (">=", "<="),
}
_READING = {
    "header": bool,
    "separator": str | None,
    "decimal": str | None,
    "encoding": str,
    "missing": list,
}


def saved_text(rule: TableRule) -> str:
    """A threshold is stored as text, so that no reader rounds it. `text` is only for people."""
    stored = {
        "kind": KIND,
        "format": FORMAT,
        "text": rule_text(rule.terms),
        "terms": [list(map(_stored, term)) for term in rule.terms],
        "label": rule.label,
        "positive": rule.positive,
        "negatives": rule.negatives,
        "names": rule.names,
        "reading": {name: getattr(rule.options, name) for name in _READING},
    }
    return json.dumps(stored, indent=2) + "\n"


def _stored(condition: Condition) -> dict[str, Any]:
    value = condition.value
    return vars(condition) | {"value": spelled(value) if isinstance(value, Decimal) else value}


def load_rule(path: FilePath) -> TableRule:
    """The rule in a file that `noisypac solve --save` wrote."""
    file, text = TextFile(path, "utf-8"), ""
    for block in file.blocks():
        if len(text := text + block) > MAX_CHARACTERS or text.lstrip()[:1] not in ("{", ""):
            break
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        if f'"{KIND}"' in text:
            raise DataError(f"{file.name}: the rule is damaged: it is not JSON: {error}") from None
        stored = None
    if not isinstance(stored, dict) or stored.get("kind") != KIND:
        raise DataError(f"{file.name}: this is not a rule that `noisypac solve --save` wrote")
    try:
        if (version := _get(stored, "format", int)) == FORMAT:
            return _rule(stored)
    except DataError as error:
        raise DataError(f"{file.name}: the rule is damaged: {error}") from None
    raise DataError(
        f"{file.name}: the rule has format {version}, and this release reads format {FORMAT}. "
        "Upgrade noisypac"
    )


def _rule(stored: dict[str, Any]) -> TableRule:
    terms = _list(stored, "terms", list)
    reading, label = _get(stored, "reading", dict), _get(stored, "label", str)
    options = {name: _get(reading, name, kind) for name, kind in _READING.items()}
    return TableRule(
        terms=tuple(tuple(map(_condition, term)) for term in terms),
        label=label,
        positive=_get(stored, "positive", str),
        negatives=_list(stored, "negatives", str),
        names=_list(stored, "names", str),
        options=Options(label=label, **options),
    )


def _condition(stored: object) -> Condition:
    column, op, kind = (_get(stored, key, str) for key in ("column", "op", "kind"))
    if kind not in _OPS or op not in (*_OPS[kind], "missing", "present"):
        raise DataError(f"there is no condition {op!r} on a {kind!r} column")
    value: Any = None
    if op in _OPS[kind]:
        text = _get(stored, "value", str)
        value = number(text, ".") if kind == "numeric" else text
        odd = kind == "boolean" and text.casefold() not in TRUTH
        if value is None or odd or (kind == "date" and moment(text) is None):
            raise DataError(f"{text!r} is not a {kind} value")
    spellings, gaps = (_list(stored, key, str) for key in ("spellings", "gaps"))
    return Condition(column, op, value, kind, spellings, gaps)


def _get(stored: object, key: str, kind: Any) -> Any:
    if not isinstance(stored, dict) or key not in stored or not isinstance(stored[key], kind):
        raise DataError(f"{key} is absent, or has a value of the wrong type")
    return stored[key]


def _list(stored: object, key: str, kind: type) -> tuple[Any, ...]:
    items = tuple(_get(stored, key, list))
    if not all(isinstance(item, kind) for item in items):
        raise DataError(f"{key} has an item of the wrong type")
    return items

"""Theorem 4: the conjunction with the fewest disagreements, and the reductions that lead to it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reductions.certificates.checking import Certification, certify
    from reductions.errors import DataError
    from reductions.results import Decision, Optimum
    from reductions.rules.rule import TableRule
    from reductions.rules.saved import load_rule
    from reductions.rules.solution import TableSolution, solve_table
    from reductions.sample import Sample
    from reductions.solving import decide, minimize

__all__ = [
    "Certification",
    "DataError",
    "Decision",
    "Optimum",
    "Sample",
    "TableRule",
    "TableSolution",
    "certify",
    "decide",
    "load_rule",
    "minimize",
    "solve_table",
]

_HOMES = {
    "Certification": "reductions.certificates.checking",
    "certify": "reductions.certificates.checking",
    "DataError": "reductions.errors",
    "Decision": "reductions.results",
    "Optimum": "reductions.results",
    "TableRule": "reductions.rules.rule",
    "load_rule": "reductions.rules.saved",
    "Sample": "reductions.sample",
    "decide": "reductions.solving",
    "minimize": "reductions.solving",
    "TableSolution": "reductions.rules.solution",
    "solve_table": "reductions.rules.solution",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used, so that `import reductions` costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'reductions' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""Theorem 4: the conjunction with the fewest disagreements, and the reductions that lead to it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reductions.certificates.checking import Certification, certify
    from reductions.errors import DataError
    from reductions.results import Decision, Optimum
    from reductions.sample import Sample
    from reductions.solving import decide, minimize
    from reductions.tables.solution import TableSolution, solve_table

__all__ = [
    "Certification",
    "DataError",
    "Decision",
    "Optimum",
    "Sample",
    "TableSolution",
    "certify",
    "decide",
    "minimize",
    "solve_table",
]

_HOMES = {
    "Certification": "reductions.certificates.checking",
    "certify": "reductions.certificates.checking",
    "DataError": "reductions.errors",
    "Decision": "reductions.results",
    "Optimum": "reductions.results",
    "Sample": "reductions.sample",
    "decide": "reductions.solving",
    "minimize": "reductions.solving",
    "TableSolution": "reductions.tables.solution",
    "solve_table": "reductions.tables.solution",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used, so that `import reductions` costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'reductions' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

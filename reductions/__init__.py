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
    "Certification": "certificates.checking",
    "certify": "certificates.checking",
    "DataError": "errors",
    "Decision": "results",
    "Optimum": "results",
    "Sample": "sample",
    "decide": "solving",
    "minimize": "solving",
    "TableSolution": "tables.solution",
    "solve_table": "tables.solution",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__

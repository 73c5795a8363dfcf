"""Renderings of results, one module per kind of result.

Each module has `data(result)`, the JSON object, and `terminal(result)`, a Rich renderable. One
that also has `page(result)` can be written as HTML.
"""

from importlib import import_module
from types import ModuleType

from verify.errors import RequestError

# Results are matched by name, so that rendering one does not import the engines of all the others.
_REPORTS = {
    "AuditResult": "audit",
    "CheckResult": "check",
    "Sizes": "sizes",
    "Sufficiency": "suffices",
    "Optimum": "optimum",
    "Decision": "optimum",
    "TableSolution": "solve",
    "Encoding": "encode",
    "Certification": "certify",
    "Trace": "reduce",
    "Grade": "grade",
    "Gradebook": "gradebook",
    "Simulation": "simulate",
    "Comparison": "compare",
    "Dimensions": "dimension",
    "GuaranteeCheck": "guarantee",
}


def report_for(result: object) -> ModuleType:
    """The module that renders this result."""
    kind = type(result).__name__
    if kind not in _REPORTS:
        raise RequestError(f"result is a {kind}; expected the result of a noisypac function")
    return import_module(f"verify.reports.{_REPORTS[kind]}")

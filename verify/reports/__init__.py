"""Renderings of results: one folder for each product, and beside them what all share.

A result's module has `data(result)`, the JSON object, and `terminal(result)`, a Rich
renderable. One that also has `page(result)` can be written as HTML.
"""

from importlib import import_module
from types import ModuleType

from verify.errors import RequestError

# Results are matched by name, so that rendering one does not import the engines of all the others.
_REPORTS = {
    "AuditResult": "claims.audit",
    "CheckResult": "proofs.check",
    "Replay": "proofs.replay",
    "Sizes": "sample_sizes.sizes",
    "Sufficiency": "sample_sizes.suffices",
    "Optimum": "rules.optimum",
    "Decision": "rules.optimum",
    "TableSolution": "rules.solve",
    "Encoding": "rules.encode",
    "Certification": "rules.certify",
    "Trace": "problems.reduce",
    "Grade": "grading.grade",
    "Gradebook": "grading.gradebook",
    "Simulation": "experiments.simulate",
    "Comparison": "experiments.compare",
    "Dimensions": "experiments.dimension",
    "GuaranteeCheck": "experiments.guarantee",
}


def report_for(result: object) -> ModuleType:
    """The module that renders this result."""
    kind = type(result).__name__
    if kind not in _REPORTS:
        raise RequestError(f"result is a {kind}; expected the result of a noisypac function")
    return import_module(f"verify.reports.{_REPORTS[kind]}")

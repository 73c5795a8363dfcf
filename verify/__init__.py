"""Runs things and judges them: the audit, the learners, the reports and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify.claims.audit import audit
    from verify.errors import RequestError
    from verify.experiments.guarantee import GuaranteeCheck, check_guarantee
    from verify.grading.grader import grade
    from verify.reports.showing import show

__all__ = ["GuaranteeCheck", "RequestError", "audit", "check_guarantee", "grade", "show"]

_HOMES = {
    "GuaranteeCheck": "verify.experiments.guarantee",
    "RequestError": "verify.errors",
    "audit": "verify.claims.audit",
    "check_guarantee": "verify.experiments.guarantee",
    "grade": "verify.grading.grader",
    "show": "verify.reports.showing",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used, so that `import verify` costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'verify' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

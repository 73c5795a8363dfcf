"""What the formulas say: derivations, their checker, and the catalogue of sample bounds."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bounds.checking.check import check, check_files
    from bounds.checking.results import CheckResult, Step
    from bounds.errors import FormulaError
    from bounds.prover.judgement import Verdict
    from bounds.sizes.catalogue.sizes import Sizes, sample_sizes
    from bounds.sizes.sufficiency.results import Sufficiency
    from bounds.sizes.sufficiency.suffices import suffices

__all__ = [
    "CheckResult",
    "FormulaError",
    "Sizes",
    "Step",
    "Sufficiency",
    "Verdict",
    "check",
    "check_files",
    "sample_sizes",
    "suffices",
]

_HOMES = {
    "Sizes": "bounds.sizes.catalogue.sizes",
    "Sufficiency": "bounds.sizes.sufficiency.results",
    "sample_sizes": "bounds.sizes.catalogue.sizes",
    "suffices": "bounds.sizes.sufficiency.suffices",
    "CheckResult": "bounds.checking.results",
    "FormulaError": "bounds.errors",
    "Step": "bounds.checking.results",
    "Verdict": "bounds.prover.judgement",
    "check": "bounds.checking.check",
    "check_files": "bounds.checking.check",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used, so that `import bounds` costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'bounds' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

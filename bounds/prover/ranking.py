"""The tactics that work on normal forms, and how soon the search turns to each."""

from importlib import import_module

from bounds.prover.engine.search import Ranked


def _ranked(name: str, *, delay: float, spacing: float = 1, lead: float = 0) -> Ranked:
    module, function = name.split(".")
    rule = getattr(import_module(f"bounds.prover.tactics.{module}"), function)
    return Ranked(rule, delay, spacing, lead)


TACTICS = (
    _ranked("arithmetic.arithmetic", delay=-1, spacing=2),
    _ranked("equations.equations", delay=-0.5, lead=20),
    _ranked("cases.power_bases", delay=0, lead=40),
    _ranked("cases.extremes", delay=0, lead=25),
    _ranked("cases.blocking_signs", delay=0, lead=12),
    _ranked("factoring.factoring", delay=0, lead=6),
    _ranked("logarithms.take_logarithms", delay=0, lead=8),
    _ranked("rounding.rounding", delay=0.5, lead=8),
    _ranked("logarithms.exponentiate", delay=0.5),
    _ranked("monotonicity.monotonicity", delay=1, spacing=1.5),
    _ranked("substitution.substitution", delay=1, spacing=3),
    _ranked("estimates.assumed_bounds", delay=2, spacing=1.5),
    _ranked("estimates.library_bounds", delay=2, spacing=1.5),
    _ranked("whole_powers.whole_powers", delay=2),
    _ranked("concavity.concavity", delay=3),
    _ranked("subdivision.subdivision", delay=3, spacing=2),
    _ranked("roots.roots", delay=2.5, spacing=3),
    _ranked("contraposition.contraposition", delay=7, spacing=4),
    _ranked("cases.small_integers", delay=10, spacing=4),
    _ranked("cases.useful_signs", delay=10, spacing=4),
)

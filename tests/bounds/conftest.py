import pytest

from bounds.numeric.expert import consulting
from bounds.prover.expert import Prover

# The clocks on SymPy's guesses and on side conditions, which a busy machine could run out.
PATIENT = {
    "prover.sums.context._SIDE_SECONDS": (0.3, 8),
    "prover.sums.telescoping._FACTORING_SECONDS": 5,
    "prover.calculus.antiderivatives._GUESS_SECONDS": 30,
    "prover.sums.series._SECONDS": 120,
    "prover.sums.telescoping._GUESS_SECONDS": 30,
    "refute.special._SYMPY_SECONDS": 10,
    "prover.theories.optima._SECONDS": 30,
    "prover.expert._SECONDS": 10,
}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    for name, seconds in PATIENT.items():
        monkeypatch.setattr(f"bounds.{name}", seconds)
    with consulting(Prover()):
        yield

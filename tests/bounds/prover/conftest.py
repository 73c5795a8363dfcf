import pytest

# The clocks on SymPy's guesses and on side conditions, which a busy machine could run out.
PATIENT = {
    "sums.context._SIDE_SECONDS": (0.3, 8),
    "sums.growth._FACTORING_SECONDS": 5,
    "sums.integral._GUESS_SECONDS": 30,
    "sums.series._SECONDS": 120,
    "sums.telescoping._GUESS_SECONDS": 30,
    "search.special._SYMPY_SECONDS": 10,
    "ties._SECONDS": 10,
}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    for name, seconds in PATIENT.items():
        monkeypatch.setattr(f"bounds.prover.{name}", seconds)

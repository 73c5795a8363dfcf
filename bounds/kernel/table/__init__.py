"""The table of lemmas, in one file for each theory. The tests hold each against random models."""

from bounds.kernel.table import (
    calculus,
    counting,
    integrals,
    numbers,
    orders,
    probability,
    sequences,
    series,
    sums,
    vectors,
)

CITED: dict[str, str] = series.CITED | counting.CITED | integrals.CITED
"""The classical results, which a verdict names when it uses them."""

TABLE: dict[str, str] = numbers.LEMMAS | calculus.LEMMAS | sums.LEMMAS | vectors.LEMMAS
TABLE |= sequences.LEMMAS | orders.LEMMAS | series.LEMMAS | counting.LEMMAS | integrals.LEMMAS
TABLE |= probability.LEMMAS | CITED

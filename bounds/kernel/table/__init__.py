"""The table of lemmas, in one file for each theory. The tests hold each against random models."""

from bounds.kernel.table import calculus, numbers, sums, vectors

TABLE: dict[str, str] = numbers.LEMMAS | calculus.LEMMAS | sums.LEMMAS | vectors.LEMMAS

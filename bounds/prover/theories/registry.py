"""The theories, in the order in which they are asked."""

from bounds.prover.theories import (
    arrays,
    extrema,
    instances,
    products,
    recursions,
    summands,
    sums,
    symbols,
    vectors,
)

THEORIES = (
    *(symbols.THEORY, instances.THEORY, arrays.THEORY, vectors.THEORY),
    *(summands.THEORY, sums.THEORY, products.THEORY, extrema.THEORY, recursions.THEORY),
)

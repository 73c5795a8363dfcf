"""The theories, in the order in which they are asked."""

from bounds.prover.theories import (
    arrays,
    averages,
    calculus,
    extrema,
    factors,
    independence,
    instances,
    inverses,
    pointwise,
    products,
    recursions,
    series,
    summands,
    sums,
    symbols,
    tails,
    totals,
    vectors,
)

THEORIES = (
    *(symbols.THEORY, instances.THEORY, arrays.THEORY, factors.THEORY, vectors.THEORY),
    *(calculus.THEORY, averages.THEORY, independence.THEORY, tails.THEORY, pointwise.THEORY),
    *(recursions.THEORY, summands.THEORY, sums.THEORY, products.THEORY, extrema.THEORY),
    *(series.THEORY, totals.THEORY, inverses.THEORY),
)

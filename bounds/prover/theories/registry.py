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

THEORIES = tuple(
    module.THEORY
    for module in (
        symbols,
        instances,
        arrays,
        vectors,
        summands,
        sums,
        products,
        extrema,
        recursions,
    )
)

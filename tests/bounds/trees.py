"""Hypothesis strategies for syntax trees."""

from fractions import Fraction
from typing import get_args

from hypothesis import strategies as st

from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Comparison,
    Constant,
    Negation,
    Number,
    Operator,
    Relation,
    Sum,
    Variable,
    substitute,
)

NUMBERS = st.sampled_from(["1", "2", "0", "3", "0.5", "10", "0.001"]).map(Fraction).map(Number)
INDEX = Variable("k", Sort.INTEGER)


def expressions(variables, *, leaves=8, infinite=False):
    """Any tree that a reader can make. A sum runs over what was the first variable."""
    atoms = (
        st.sampled_from(variables)
        | NUMBERS
        | st.sampled_from([*variables, Constant("e"), Constant("pi")])
    )
    limits = NUMBERS | st.sampled_from(variables)

    def grown(inner):
        unary = st.sampled_from(["ln", "exp", "sqrt", "log2", "ceil", "floor", "abs"])
        binary = st.builds(Binary, st.sampled_from(get_args(Operator)), inner, inner)
        return st.one_of(
            binary,
            st.builds(Binary, st.sampled_from("+*/"), inner, inner),
            st.builds(Call, unary, st.tuples(inner)),
            st.builds(Negation, inner),
            st.builds(Call, st.sampled_from(["min", "max", "binomial"]), st.tuples(inner, inner)),
            st.builds(
                Sum,
                inner.map(lambda term: substitute(term, {variables[0]: INDEX})),
                st.just(INDEX),
                limits,
                limits | st.just(INFINITY) if infinite else limits,
            ),
        )

    return st.recursive(atoms, grown, max_leaves=leaves)


def relations(sides):
    return st.builds(Relation, st.sampled_from(get_args(Comparison)), sides, sides)

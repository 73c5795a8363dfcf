"""The table of binders: the operators that run an index over a range."""

from dataclasses import dataclass

from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binder,
    Comparison,
    Expr,
    Formulas,
    Relation,
)


@dataclass(frozen=True, slots=True)
class Operator:
    """One row. `gives` is the result's sort, or None for that of the term.

    `index` is the sort of an index that is not declared. An operator `at_point` has no range.
    """

    name: str
    glyph: str
    latex: str
    gives: Sort | None = None
    index: Sort = Sort.REAL
    at_point: bool = False


BINDERS = {
    row.name: row
    for row in (
        Operator("sum", "∑", r"\sum", index=Sort.INTEGER),
        Operator("prod", "∏", r"\prod", index=Sort.INTEGER),
        Operator("integral", "∫", r"\int"),
        Operator("sup", "sup", r"\sup"),
        Operator("inf", "inf", r"\inf"),
        Operator("maximum", "max", r"\max"),
        Operator("minimum", "min", r"\min"),
        Operator("argmax", "argmax", r"\operatorname*{argmax}", Sort.ELEMENT),
        Operator("argmin", "argmin", r"\operatorname*{argmin}", Sort.ELEMENT),
        Operator("lim", "lim", r"\lim", at_point=True),
        Operator("limsup", "lim sup", r"\limsup", at_point=True),
        Operator("liminf", "lim inf", r"\liminf", at_point=True),
        Operator("diff", "d", "d", at_point=True),
        Operator("bigunion", "⋃", r"\bigcup", Sort.ELEMENT, Sort.INTEGER),
        Operator("bigintersection", "⋂", r"\bigcap", Sort.ELEMENT, Sort.INTEGER),
        Operator("setof", "set", r"\operatorname*{set}", Sort.ELEMENT),
        Operator("family", "family", r"\operatorname*{family}", Sort.ELEMENT, Sort.INTEGER),
        Operator("bigtensor", "⨂", r"\bigotimes", Sort.ELEMENT, Sort.INTEGER),
        Operator("bigdirectsum", "⨁", r"\bigoplus", Sort.ELEMENT, Sort.INTEGER),
        Operator("bigmeet", "⋀", r"\bigwedge", index=Sort.INTEGER),
        Operator("bigjoin", "⋁", r"\bigvee", index=Sort.INTEGER),
        # What lemmas say of a term: at a point, as the index falls to 0, and in a series.
        Operator("continuous", "cont", r"\operatorname*{cont}", Sort.EVENT, at_point=True),
        Operator("differentiable", "smooth", r"\operatorname*{smooth}", Sort.EVENT, at_point=True),
        Operator("approaches", "nears", r"\operatorname*{nears}", Sort.EVENT, at_point=True),
        Operator("summable", "summable", r"\operatorname*{summable}", Sort.EVENT, Sort.INTEGER),
        Operator("integrable", "integrable", r"\operatorname*{integrable}", Sort.EVENT),
        Operator("forall", "∀", r"\forall", Sort.EVENT),
        Operator("exists", "∃", r"\exists", Sort.EVENT),
    )
}

EXTREMA: dict[str, Comparison] = {"maximum": "<=", "sup": "<=", "minimum": ">=", "inf": ">="}
"""How each term compares with the extremum of each kind."""


def limits_of(node: Binder) -> tuple[Expr, ...]:
    """The lower and the upper limit, or neither if both are infinite."""
    limits = (node.lower, node.upper)
    return () if limits == (MINUS_INFINITY, INFINITY) else limits


def range_of(node: Binder) -> Formulas:
    """All that narrows the index, its limits included."""
    low = [Relation("<=", node.lower, node.index)] * (node.lower != MINUS_INFINITY)
    high = [Relation("<=", node.index, node.upper)] * (node.upper != INFINITY)
    return (*low, *high, *node.where)

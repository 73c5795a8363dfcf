"""The teaching dimension, XTD, and how they bound the queries of exact learning."""

import math

from verify.claims.claim import Claim, Finding

_LARGEST_CUBE = 4


def _at_least_td() -> Finding:
    import numpy as np

    from verify.claims.measuring import tested
    from verify.experiments.classes.finite import Table
    from verify.experiments.dimensions import teaching
    from verify.experiments.exhaustive import all_classes

    classes = list(all_classes(3))
    for rules in (*classes, Table(np.eye(4, dtype=bool))):
        xtd = teaching.extended_teaching_dimension(rules).size
        td = teaching.teaching_dimension(rules).size
        if xtd < td:
            witness = {
                "rules": str(rules.cells.astype(int).tolist()),
                "XTD": f"{xtd}",
                "TD": f"{td}",
            }
            return Finding("refuted", "XTD is the smaller.", witness=witness)
    return tested(
        f"It holds for all {len(classes)} classes on 3 points. The control, the reverse "
        f"inequality, fails on 4 singletons: XTD is {xtd} and the teaching dimension {td}.",
        control_caught=xtd > td,
    )


def _halving() -> Finding:
    from verify.claims.measuring import tested
    from verify.experiments.classes.geometric import Thresholds
    from verify.experiments.controls import SCAN
    from verify.experiments.dimensions.query_trees import least_worst_case
    from verify.experiments.dimensions.teaching import extended_teaching_dimension
    from verify.experiments.exhaustive import all_classes, labels_by_target
    from verify.learners import memb_halving

    classes, line = list(all_classes(3)), Thresholds(15)
    for rules in (*classes, line):
        xtd, bits = extended_teaching_dimension(rules).size, math.log2(len(rules))
        optimum = least_worst_case(rules).labels
        queries = max(labels_by_target(memb_halving.LEARNER, rules))
        if not max(xtd, bits) <= optimum <= queries <= xtd * bits:
            values = {"N": len(rules), "XTD": xtd, "optimum": optimum, "MembHalving": queries}
            witness = {name: str(value) for name, value in values.items()}
            return Finding("refuted", "The chain breaks.", witness=witness)
    scan = max(labels_by_target(SCAN, line))
    return tested(
        f"It holds for all {len(classes)} classes on 3 points, and every target. On {len(line)} "
        f"thresholds the chain is {max(xtd, bits):g} <= {optimum} <= {queries} <= {xtd * bits:g}, "
        f"and the control, {SCAN.name}, breaks it with {scan} queries.",
        control_caught=scan > xtd * bits,
    )


def _teaching_dimensions(*, bias: bool) -> dict[int, int]:
    from verify.experiments.classes.separators import cube_separators
    from verify.experiments.dimensions.teaching import teaching_dimension

    cubes = range(1 if bias else 2, _LARGEST_CUBE + 1)
    return {d: teaching_dimension(cube_separators(d, bias=bias)).size for d in cubes}


def _listed(sizes: dict[int, int]) -> str:
    return f"{', '.join(map(str, sizes.values()))} for d = {', '.join(map(str, sizes))}"


def _separators() -> Finding:
    from verify.claims.measuring import tested

    sizes, control = _teaching_dimensions(bias=True), _teaching_dimensions(bias=False)
    if any(size != 2**d for d, size in sizes.items()):
        return Finding("refuted", "Not all are 2^d.", witness={"TD": _listed(sizes)})
    return tested(
        f"The teaching dimension is {_listed(sizes)}. The control, separators through the origin, "
        f"falls short with {_listed(control)}.",
        control_caught=any(size != 2**d for d, size in control.items()),
    )


def _origin() -> Finding:
    from verify.claims.measuring import tested
    from verify.experiments.classes.separators import cube_separators
    from verify.experiments.dimensions.teaching import extended_teaching_dimension

    def central(sizes: dict[int, int]) -> bool:
        return all(size == math.comb(d, d // 2) for d, size in sizes.items())

    sizes, control = _teaching_dimensions(bias=False), _teaching_dimensions(bias=True)
    xtd = {d: extended_teaching_dimension(cube_separators(d, bias=False)).size for d in sizes}
    measured = f"The teaching dimension is {_listed(sizes)}, and XTD is {_listed(xtd)}."
    if not central(sizes):
        return Finding("undecided", f"{measured} These follow no known pattern.", faulty=True)
    return tested(
        f"{measured} The former is binomial(d, floor(d/2)), which is of order 2^d/sqrt(d); so few "
        f"values only suggest an order. The control, with a bias, has {_listed(control)}.",
        control_caught=not central(control),
    )


CLAIMS = (
    Claim(
        "xtd/at-least-td",
        "The extended teaching dimension XTD is at least the teaching dimension.",
        "tested",
        _at_least_td,
        formula="XTD >= TD",
    ),
    Claim(
        "xtd/halving",
        "For N rules, max(XTD, log2(N)) <= the optimal number of queries <= MembHalving's <= "
        "XTD*log2(N).",
        "tested",
        _halving,
        formula="max(XTD, log2(N)) <= optimum <= halving <= XTD*log2(N)",
    ),
    Claim(
        "td/separators",
        "Linear separators with a bias on {0,1}^d have teaching dimension 2^d.",
        "tested",
        _separators,
        formula="TD = 2^d",
    ),
    Claim(
        "td/origin",
        "Linear separators through the origin, on {0,1}^d without the origin, have a teaching "
        "dimension of order 2^d/sqrt(d).",
        "tested",
        _origin,
    ),
)

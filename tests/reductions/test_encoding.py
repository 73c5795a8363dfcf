"""The CNF, the WCNF and the counter that both rest on."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from reductions.encoding import Formula, cnf, wcnf
from reductions.encoding.counter import at_most
from tests.reductions.engines.support import cases


@settings(max_examples=80)
@given(st.lists(st.integers(0, 3) | st.integers(0, 300), max_size=7), st.data())
def test_the_counter_allows_exactly_the_light_assignments(weights, data):
    bound = data.draw(st.integers(-1, sum(weights)))
    formula = Formula(len(weights))
    at_most(formula, [(weight, index + 1) for index, weight in enumerate(weights)], bound)
    with Solver(bootstrap_with=formula.hard) as solver:
        for values in product([0, 1], repeat=len(weights)):
            literals = [index if value else -index for index, value in enumerate(values, 1)]
            total = sum(weight * value for weight, value in zip(weights, values, strict=True))
            assert solver.solve(literals) == (total <= bound)


@settings(max_examples=40)
@given(cases())
def test_the_cnf_file_is_satisfiable_just_above_the_optimum(case):
    optimum = case.optimum()
    for below in optimum, optimum + 1:
        text = "\n".join(cnf(case.sample, below, case.max_size).lines(["two\nlines"]))
        with Solver(bootstrap_with=CNF(from_string=text)) as solver:
            assert solver.solve() == (below > optimum)
            if below > optimum:
                rule = [v - 1 for v in solver.get_model() if 0 < v <= case.sample.variables]
                assert case.count(rule) == optimum


@settings(max_examples=40)
@given(cases(heaviest=1000))
def test_the_wcnf_file_costs_the_optimum(case):
    with RC2(WCNF(from_string="\n".join(wcnf(case.sample, case.max_size).lines()))) as solver:
        solver.compute()
        assert solver.cost == case.optimum()

"""Goals from text, their mutants, and a search for counterexamples that shares no prover code."""

import operator
import re
from fractions import Fraction

import mpmath

from bounds.language.plain import read_statement
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Negation,
    Number,
    Relation,
    Variable,
    free_variables,
    map_children,
    subterms,
)
from bounds.prover.goal import Goal

BUILT_IN = {"ln", "log2", "exp", "sqrt", "ceil", "floor", "abs", "min", "max", "e", "pi"}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
HOLDS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
SWAPS = (
    {"+": "-", "-": "+", "*": "/", "/": "*", "^": "*"}
    | {"<": ">", "<=": "<", "=": "<", "!=": ">", ">=": ">", ">": "<"}
    | {"ln": "log2", "log2": "ln", "floor": "ceil", "ceil": "floor", "min": "max", "max": "min"}
)
REALS = [Fraction(percent, 100) for percent in (0, 100, 50, 25, 75, 10, 90, 1, 99)]
REALS += [Fraction(n) for n in (2, 3, 5, 30, 1000)]
INTEGERS = [Fraction(n) for n in (0, 1, 1, 2, 2, 3, 4, 5, 8, 20, 100, 3000)]


class NoValueError(ArithmeticError):
    """The expression has no value, or none that can be trusted."""


def goal(line):
    """The goal written as `integer variables | assumptions | claim`."""
    integers, assumptions, claim = (part.strip() for part in line.split("|"))
    names = set(re.findall(r"[A-Za-z_]\w*", f"{assumptions} {claim}")) - BUILT_IN
    variables = [
        Variable(name, Sort.INTEGER if name in integers.split() else Sort.REAL) for name in names
    ]
    (relation,) = read_statement(claim, variables)
    return Goal(read_statement(assumptions, variables) if assumptions else (), relation)


def real(x):
    return mpmath.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def value(node, point):
    """A fraction where the arithmetic is exact, else a number of many digits."""
    match node:
        case Number(exact):
            return exact
        case Variable():
            return point[node]
        case Constant(name):
            return +getattr(mpmath, name)
        case Negation(operand):
            return -value(operand, point)
    parts = (node.left, node.right) if isinstance(node, Binary) else node.args
    args = [value(part, point) for part in parts]
    if not all(isinstance(arg, Fraction) for arg in args):
        args = [real(arg) for arg in args]
    if isinstance(node, Call):
        return call(node.function, args)
    if node.op == "/" and not sign(args[1]):
        raise NoValueError
    return power(*args) if node.op == "^" else OPERATORS[node.op](*args)


def sign(x):
    if not isinstance(x, Fraction) and abs(x) < mpmath.mpf(10) ** -30:
        raise NoValueError
    return (x > 0) - (x < 0)


def power(base, exponent):
    if abs(exponent) > 10_000 or (not sign(base) and exponent < 0):
        raise NoValueError
    if base == 0 or base == 1:
        return base if exponent else Fraction(1)
    if exponent == int(exponent) and abs(exponent) < 200:
        return base ** int(exponent)
    if base < 0:
        raise NoValueError
    return real(base) ** real(exponent)


def call(function, args):
    x = args[0]
    if function in ("min", "max", "abs"):
        return {"min": min, "max": max, "abs": lambda _: abs(x)}[function](args)
    if function == "sqrt":
        return power(x, Fraction(1, 2))
    if function in ("floor", "ceil"):
        if not isinstance(x, Fraction):
            sign(x - mpmath.nint(x))
        return Fraction(int(getattr(mpmath, function)(real(x))))
    if function == "exp":
        return Fraction(1) if x == 0 else power(+mpmath.e, real(x))
    if sign(x) <= 0:
        raise NoValueError
    return Fraction(0) if x == 1 else mpmath.log(real(x), 2 if function == "log2" else None)


def holds(relation, point):
    left, right = value(relation.left, point), value(relation.right, point)
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return sign(left - right) in HOLDS[relation.op]
    return sign((real(left) - real(right)) / (1 + abs(real(left)))) in HOLDS[relation.op]


def counterexample(goal, random, tries=150):
    """A point at which the facts hold and the claim has a value and fails."""
    variables = sorted(free_variables(goal.claim, *goal.facts), key=lambda v: v.name)
    with mpmath.workdps(60):
        for _ in range(tries):
            point = {
                v: random.choice(INTEGERS if v.integer else REALS) * random.choice([1] * 7 + [-1])
                for v in variables
            }
            try:
                if all(holds(f, point) for f in goal.facts) and not holds(goal.claim, point):
                    return {v.name: str(x) for v, x in point.items()}
            except ArithmeticError:
                continue
    return None


def mutant(goal, random):
    """The goal with one slip: a lost fact, another comparison, constant, operator or function."""
    relations = [*goal.facts, goal.claim]
    at = random.choice([len(goal.facts), random.randrange(len(relations))])
    relation, kind = relations[at], random.random()
    if kind < 0.15 and at < len(goal.facts):
        del relations[at]
    elif kind < 0.3:
        looser = {"<": "<=", ">": ">="} if at < len(goal.facts) else {}
        op = looser.get(relation.op, SWAPS[relation.op])
        relations[at] = Relation(op, relation.left, relation.right)
    else:
        target = random.choice(list(subterms(relation)))
        changed = slip(target, random)

        def visit(node):
            return changed if node is target else map_children(node, visit)

        relations[at] = relation.map(visit)
    return Goal(tuple(relations[:-1]), relations[-1])


def slip(node, random):
    if isinstance(node, Binary) and random.random() < 0.5:
        return Binary(SWAPS[node.op], node.left, node.right)
    if isinstance(node, Call) and node.function in SWAPS:
        return Call(SWAPS[node.function], node.args)
    amount = Fraction(random.choice(["1/100", "1/2", "99/100", "101/100", "2"]))
    return Binary(random.choice("+-*"), node, Number(amount))


def random_goal(random):
    """A small goal about x, y and an integer n, with no regard for truth or definedness."""
    leaves = ["x", "x", "x", "y", "y", "n", "1", "2", "1/2", "(x - 1)", "(-x)"]
    shapes = [
        *(
            "({} + {})",
            "({} - {})",
            "({}*{})",
            "({}/{})",
            "({})^({})",
            "min({}, {})",
            "max({}, {})",
        ),
        *("ln({})", "ln({})", "exp({})", "sqrt({})", "({})^2", "abs({})", "floor({})", "ceil({})"),
    ]

    def expression(depth):
        if not depth or random.random() < 0.15:
            return random.choice(leaves)
        return random.choice(shapes).format(expression(depth - 1), expression(depth - 1))

    def relation(left, right, ops=("<", "<=", ">=", ">")):
        return f"{left} {random.choice(ops)} {right}"

    facts = [relation(v, random.choice(["0", "0", "1", "-1", "2", "y"])) for v in "xxyn"]
    facts = [*random.sample(facts, random.randint(1, 3)), relation(expression(2), expression(1))]
    claim = relation(expression(3), expression(random.randint(0, 2)), (*HOLDS, "<=", ">="))
    return goal(f"n | {', '.join(facts[: random.randint(1, 4)])} | {claim}")

"""A step of the whole logic as comparisons of numbers, in which to look for a counterexample.

The theories write definitions out and give the first instances, connectives become cases, and
`atoms` hides the rest. A counterexample to the result is one to the step only if nothing was lost
on the way. No proof rests on this: `general` writes those.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod

from bounds.algebra.trees import to_constraints
from bounds.kernel.statement import Claim as Claim
from bounds.kernel.statement import formulas_in, read
from bounds.logic.definedness import obligations
from bounds.logic.formulas import as_universal, conjuncts, is_vague
from bounds.logic.relevance import related
from bounds.logic.terms import (
    Call,
    Expr,
    Relation,
    Statement,
    Variable,
    free_variables,
    fresh_variable,
    number,
    substitute,
)
from bounds.prover.atoms import Atoms, is_square
from bounds.prover.attempts import Effort
from bounds.prover.general import Fact as Fact
from bounds.prover.general import Setting, ordered
from bounds.prover.judgement import Implication
from bounds.prover.theories.arrays import by_coordinates

_MOST_CASES = 16


@dataclass(frozen=True)
class Scalars:
    """The step for `verdict.decide`. One of `cases` holds, and each part's premise starts with one.

    It is `whole` unless a hypothesis was weakened to some of its instances, or left out.
    """

    facts: Statement
    cases: tuple[Statement, ...]
    parts: tuple[Implication, ...]
    atoms: Atoms
    whole: bool
    changes: tuple[Callable[[Expr], Expr], ...]

    def translated(self, formula: Expr) -> Expr:
        """Another comparison, brought down in the same way and to the same unknowns."""
        return reduce(lambda node, change: change(node), self.changes, formula)

    @property
    def written(self) -> Statement:
        """The comparisons of the step itself."""
        return tuple(dict.fromkeys(r for p in self.parts for r in (*p.premise, *p.conclusion)))

    @property
    def bearing(self) -> Statement:
        """The facts that are tied to the step."""
        return related(self.facts, free_variables(*self.written))


def to_scalars(
    facts: Sequence[Fact], claims: Sequence[Claim], effort: Effort, *, presuppose: bool
) -> Scalars:
    """With `presuppose`, a hypothesis also says that its own terms have values."""
    setting = Setting(facts, claims, effort, presupposes=presuppose)
    context = setting.context(setting.granted)
    others = [fact.conclusion for fact in context.facts]

    def normal(formula: Expr) -> Expr:
        return context.form(setting.sorted(read(formula)))

    claims = [Claim(*(tuple(map(normal, side)) for side in c)) for c in claims]
    claims = [
        Claim(tuple(map(normal, premise)), (normal(by_coordinates(goal) or goal),))
        for claim in claims
        for premise, (goal,) in _opened(claim, others)
    ]
    found: dict[Expr, None] = {}
    for premise, (goal,) in claims:
        inside = context.given(*premise)
        for fact in inside.facts_for(Call("and", (goal, *premise)), context.known, 0):
            is_general = fact.hypotheses <= context.hypotheses
            found[fact.conclusion if is_general else _implied(premise, fact.conclusion)] = None
    vague = [f for f in conjuncts(*(normal(fact.formula) for fact in facts)) if is_vague(f)]
    universals = [f for f in (*found, *vague) if as_universal(f).indices]
    ground = [f for f in (*found, *vague) if f not in universals and not by_coordinates(f)]
    ground = [f for f in ground if not (isinstance(f, Call) and f.function == "surely")]
    stated = [*formulas_in(claims)]
    for rule in context.definitions.rules:
        if isinstance(rule.head, Variable) and not rule.head.integer:
            ground = _without(rule.head, ground, [*stated, *universals])
    atoms = Atoms(free_variables(*ground, *stated))

    options = [_cases(formula, atoms, True) for formula in ground]
    plain = [relation for option in options if len(option) == 1 for relation in option[0]]
    forks = [option for option in options if len(option) > 1]
    is_whole = not universals and prod(map(len, forks)) <= _MOST_CASES
    while prod(map(len, forks)) > _MOST_CASES:
        forks.pop()
    cases = _all_of(forks)
    parts = tuple(part for claim in claims for part in _implications(claim, cases, atoms))
    written = [r for part in parts for r in (*part.premise, *part.conclusion)]
    plain = [fact for fact in plain if not _is_identity(fact)] if presuppose else plain
    if squares := atoms.squares(*plain, *written):
        plain = [r.map(squares) for r in plain]
        plain += [Relation(">=", x, number(0)) for x, t in atoms.terms.items() if is_square(t)]
        cases = [tuple(r.map(squares) for r in case) for case in cases]
        parts = tuple(
            Implication(
                *(tuple(r.map(squares) for r in side) for side in (p.premise, p.conclusion))
            )
            for p in parts
        )
    changes = (
        normal,
        lambda f: normal(by_coordinates(f) or f),
        atoms.relation,
        *filter(None, [squares]),
    )
    return Scalars(_ordered(plain, presuppose), tuple(cases), parts, atoms, is_whole, changes)


def _opened(claim: Claim, others: Sequence[Expr]) -> Iterator[Claim]:
    """A claim for each conclusion, with its quantified indices made free and its guards assumed."""
    for conclusion in conjuncts(*claim.conclusion):
        indices, guards, body = as_universal(conclusion)
        if not (indices or guards):
            yield Claim(claim.premise, (conclusion,))
            continue
        names: dict[Variable, Expr] = {}
        for index in indices:
            names[index] = fresh_variable(
                index, conclusion, *claim.premise, *others, *names.values()
            )
        premise = (*claim.premise, *(substitute(guard, names) for guard in guards))
        yield from _opened(Claim(premise, (substitute(body, names),)), others)


def _implied(premise: Sequence[Expr], formula: Expr) -> Expr:
    return Call("implies", (Call("and", tuple(premise)), formula))


def _without(letter: Variable, facts: list[Expr], others: list[Expr]) -> list[Expr]:
    """Of the definition of a letter that is written out everywhere, only its value matters."""
    own = [fact for fact in facts if letter in free_variables(fact)]
    if len(own) != 1 or letter in free_variables(*others) or not isinstance(own[0], Relation):
        return facts
    return [_has_value(own[0].right) if fact is own[0] else fact for fact in facts]


def _has_value(term: Expr) -> Relation:
    return Relation("<=", term, term)


def _cases(formula: Expr, atoms: Atoms, holds: bool) -> list[Statement]:
    """The ways in which the formula holds, or fails."""
    match formula:
        case Call("not", (inner,)):
            return _cases(inner, atoms, not holds)
        case Call("implies", (first, second)):
            return _cases(Call("or", (Call("not", (first,)), second)), atoms, holds)
        case Call("and" | "or" as connective, parts):
            options = [_cases(part, atoms, holds) for part in parts]
            if (connective == "and") != holds:
                return [case for option in options for case in option]
            if prod(map(len, options)) <= _MOST_CASES:
                return _all_of(options)
    relation = atoms.relation(formula)
    return [(relation if holds else relation.negated(),)]


def _all_of(options: Sequence[list[Statement]]) -> list[Statement]:
    return [tuple(r for case in choice for r in case) for choice in product(*options)]


def _implications(claim: Claim, cases: list[Statement], atoms: Atoms) -> Iterator[Implication]:
    premises = _cases(Call("and", claim.premise), atoms, True)
    for conclusion in claim.conclusion:
        for case, premise, failure in product(cases, premises, _cases(conclusion, atoms, False)):
            yield Implication((*case, *premise, *failure[:-1]), (failure[-1].negated(),))


def _is_identity(fact: Relation) -> bool:
    """Whether it is an equation that says nothing. The search for a point would try to solve it."""
    return fact.op == "=" and any(not each.term for each in to_constraints([fact]))


def _ordered(facts: Sequence[Relation], presuppose: bool) -> Statement:
    """Each fact has to have a value where those before it hold."""
    if not presuppose:
        return tuple(dict.fromkeys(facts))
    needs = (o for o in obligations(tuple(facts), ()) if not (o.scope or o.case))
    presupposed = [o.condition for o in needs if o.condition]
    kept = (f for f in dict.fromkeys((*presupposed, *facts)) if f != _has_value(f.left))
    return ordered(kept)

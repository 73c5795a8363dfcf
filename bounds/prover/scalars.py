"""Brings a step of the whole logic down to comparisons of numbers, which the prover takes.

Definitions are written out, universal hypotheses are instantiated, connectives become cases, and
`atoms` hides the rest. A proof of the result proves the step. A counterexample to it is one to the
step only if nothing was lost on the way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from math import prod
from typing import NamedTuple

from bounds.algebra.trees import to_constraints
from bounds.logic.definedness import obligations
from bounds.logic.formulas import INTEGERS, as_universal, conjuncts, is_whole, size
from bounds.logic.fragments import sort_of
from bounds.logic.relevance import related, variables_in
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Call,
    Expr,
    Formulas,
    Relation,
    Statement,
    Variable,
    free_variables,
    fresh_variable,
    substitute,
)
from bounds.prover.atoms import Atoms, without_logs
from bounds.prover.attempts import Effort, find_proof, narrowed
from bounds.prover.instances import Rule, instances
from bounds.prover.judgement import Implication
from bounds.prover.questions import Question

_MOST_CASES = 16
_ROUNDS = 2
_GUARD_SECONDS = 0.4


class Claim(NamedTuple):
    """`conclusion` holds wherever `premise` does."""

    premise: Formulas
    conclusion: Formulas


class Fact(NamedTuple):
    """A hypothesis, and whether it is a definition."""

    formula: Expr
    defines: bool = False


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
    facts = [Fact(part, defines) for whole, defines in facts for part in conjuncts(whole)]
    claims = [opened for claim in claims for opened in _opened(claim, [f.formula for f in facts])]
    step = _Step(facts, claims)
    step.change(without_logs)
    step.sort_integers()
    step.write_out()
    formulas, claims = [fact.formula for fact in step.facts], step.claims
    atoms = Atoms()
    universals = [f for f in formulas if as_universal(f).indices]
    ground = [f for f in formulas if f not in universals]
    ground += _instantiated(universals, ground, claims, atoms, effort, presuppose)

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
        plain, written = ([r.map(squares) for r in relations] for relations in (plain, written))
        cases = [tuple(r.map(squares) for r in case) for case in cases]
        parts = tuple(
            Implication(
                *(tuple(r.map(squares) for r in side) for side in (p.premise, p.conclusion))
            )
            for p in parts
        )
    plain = [*atoms.lemmas(*plain, *written), *plain]
    changes = (*step.changes, atoms.relation, *filter(None, [squares]))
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


@dataclass
class _Step:
    """A step while it is rewritten, and the changes so far."""

    facts: list[Fact]
    claims: list[Claim]
    changes: list[Callable[[Expr], Expr]] = field(default_factory=list)

    def change(self, change: Callable[[Expr], Expr], but: int | None = None) -> None:
        """Change every formula, but perhaps one fact."""
        self.changes.append(change)
        self.facts = [
            fact if i == but else Fact(change(fact.formula), fact.defines)
            for i, fact in enumerate(self.facts)
        ]
        self.claims = [Claim(*(tuple(map(change, side)) for side in c)) for c in self.claims]

    def sort_integers(self) -> None:
        """That a variable is an integer becomes its sort."""
        whole: dict[Variable, Expr] = {}
        for fact in list(self.facts):
            match fact.formula:
                case Call("member", (Variable(_, sort) as n, kind)) if kind == INTEGERS:
                    whole[n] = replace(n, sort=Sort.INTEGER) if sort.is_number else n
                    self.facts.remove(fact)
        if whole:
            self.change(lambda formula: substitute(formula, whole))

    def write_out(self) -> None:
        """Use each equation once on all the rest. It stays, for the places where it cannot go."""
        for i in range(len(self.facts)):
            if rule := Rule.of(self.facts[i].formula, defines=self.facts[i].defines):
                self.change(rule.apply, but=i)
                rest = [fact.formula for fact in self.facts[:i] + self.facts[i + 1 :]]
                rest += [formula for claim in self.claims for side in claim for formula in side]
                is_plain = isinstance(rule.head, Variable) and not rule.head.integer
                if is_plain and not any(rule.head in variables_in(formula) for formula in rest):
                    self.facts[i] = Fact(_has_value(rule.body))


def _has_value(term: Expr) -> Relation:
    return Relation("<=", term, term)


def _instantiated(
    universals: Sequence[Expr],
    ground: Sequence[Expr],
    claims: Sequence[Claim],
    atoms: Atoms,
    effort: Effort,
    presuppose: bool,
) -> list[Expr]:
    """The instances whose guards are proved. One whose guard is open holds if the guard does."""
    if not universals:
        return []
    known = [atoms.relation(f) for f in ground if isinstance(f, Relation)]
    known = list(_ordered([*atoms.lemmas(*known), *known], presuppose))
    stated = [formula for claim in claims for side in claim for formula in side]
    assumed = {f for claim in claims for f in claim.premise}
    found: dict[Expr, None] = {}
    for _ in range(_ROUNDS):
        nodes = [*stated, *found, *ground]
        for universal in map(as_universal, universals):
            for values in instances(universal, nodes):
                body = substitute(universal.body, values)
                guards = [substitute(guard, values) for guard in universal.guards]
                guards = [
                    g for g in guards if not (g in ground or _is_proved(g, known, atoms, effort))
                ]
                if not guards:
                    found[body] = None
                elif assumed.issuperset(guards):
                    found[Call("implies", (Call("and", tuple(guards)), body))] = None
    return [part for part in conjuncts(*found) if not as_universal(part).indices]


def _is_proved(guard: Expr, known: Sequence[Relation], atoms: Atoms, effort: Effort) -> bool:
    if isinstance(guard, Call) and guard == is_whole(guard.args[0]):
        return sort_of(guard.args[0]) is Sort.INTEGER
    if not isinstance(guard, Relation):
        return False
    claim, brief = atoms.relation(guard), effort.share(0.2, _GUARD_SECONDS)
    # The instance is used only where its own terms have values, and so those of its guard.
    known = [*known, *atoms.lemmas(claim)]
    needs = [o.condition for o in obligations((claim,), known)]
    for goal in (*needs, claim):
        if goal is None or Question(known, (), goal).counterexample(brief, 20) is not None:
            return False
        if find_proof(narrowed(known, (), goal), brief) is None:
            return False
    return True


def _cases(formula: Expr, atoms: Atoms, holds: bool, ordered: bool = False) -> list[Statement]:
    """The ways in which the formula holds, or fails."""
    match formula:
        case Call("not", (inner,)):
            return _cases(inner, atoms, not holds, True)
        case Call("implies", (first, second)):
            return _cases(Call("or", (Call("not", (first,)), second)), atoms, holds)
        case Call("and" | "or" as connective, parts):
            options = [_cases(part, atoms, holds, ordered or connective == "or") for part in parts]
            if (connective == "and") != holds:
                return [case for option in options for case in option]
            if prod(map(len, options)) <= _MOST_CASES:
                return _all_of(options)
    relation = atoms.relation(formula, ordered=ordered)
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
    return tuple(sorted(kept, key=lambda fact: (len(obligations((fact,), ())), size(fact))))

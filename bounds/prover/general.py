"""Proves a step of the whole logic with the theories, and has the kernel check it as written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bounds.elaborate.steps import ZERO, assumed, supply, use, with_values
from bounds.kernel.logic import connect
from bounds.kernel.statement import (
    Certified,
    Claim,
    Point,
    demands,
    formulas_in,
    granted,
    met_at,
    read,
)
from bounds.kernel.syntax import DERIVATIVES, opposite, whole
from bounds.kernel.table import TABLE
from bounds.kernel.theorem import Theorem, behind
from bounds.logic.definedness import obligations, obligations_around
from bounds.logic.formulas import conjuncts, is_vague, size
from bounds.logic.fragments import comparisons, scalar_part
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binder,
    Call,
    Expr,
    Formulas,
    Number,
    Relation,
    Variable,
    free_variables,
    substitute,
    subterms,
)
from bounds.prover.assumptions import Met, examine_assumptions
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.facts import Fact as Fact
from bounds.prover.goal import Goal, Proof, Proofs
from bounds.prover.judgement import Judgement, Verdict
from bounds.prover.reuse import citing
from bounds.prover.theories.context import TIERS, Context, Shared
from bounds.prover.theories.registry import THEORIES
from bounds.prover.theories.series import converges

_LAST_SECONDS = 1.0
_ROUTINE = (
    *("coordinates", "a number's", "a quotient is", "reciprocals", "products", "what is sure"),
    *(
        "transposes",
        "inner products",
        "totals",
        "sums add",
        "a sum scales",
        "a constant sum",
        "factors",
    ),
    *(
        "expectations",
        "events",
        "one of two values",
        "a power of e",
        "independence is",
        "independence of",
    ),
)


class Setting:
    """The hypotheses of a step. A letter that is said to be whole is given the integers' sort."""

    def __init__(
        self, facts: Sequence[Fact], claims: Sequence[Claim], effort: Effort, *, presupposes: bool
    ) -> None:
        self.shared = Shared(THEORIES, effort)
        self.stated = tuple(fact.stated for fact in facts)
        claimed = tuple(map(read, formulas_in(claims)))
        self.granted = granted(self.stated, claimed, presupposes=presupposes)
        always = {
            x: Call("surely", (whole(x),)) if x.random else whole(x)
            for x in free_variables(*self.granted)
        }
        parts = (part for formula in (*self.granted, *claimed) for part in subterms(formula))
        # The kernel puts nothing for a real letter that a derivative may be taken in.
        held = free_variables(*(t for t in parts if getattr(t, "function", "") in DERIVATIVES))
        letters = (x for x in always if always[x] in self.granted and x not in held)
        taken = free_variables(*self.granted, *claimed)
        wholes = {x: replace(x, sort=Sort.INTEGER) for x in letters}
        self.wholes = {x: n for x, n in wholes.items() if n not in taken}
        self._contexts: dict[Formulas, Context] = {}

    def sorted(self, formula: Expr) -> Expr:
        """The formula with those letters as integers."""
        return substitute(formula, self.wholes)

    def context(self, hypotheses: Formulas) -> Context:
        """The context of some hypotheses."""
        count = len(self.granted)
        if hypotheses[:count] == self.granted and hypotheses[count:]:
            return self.context(self.granted).given(*map(self.sorted, hypotheses[count:]))
        if hypotheses not in self._contexts:
            said = [f for f in map(self.sorted, hypotheses) if not _is_evident(f)]
            sure = {f.args[0] for f in said if isinstance(f, Call) and f.function == "surely"}
            facts = (fact for f in said if f not in sure for fact in _with_sure_part(assumed(f)))
            self._contexts[hypotheses] = Context(self.shared, facts)
        return self._contexts[hypotheses]

    def prove(self, hypotheses: Formulas, goal: Expr, tiers: int) -> Theorem | None:
        """The goal, about the letters as they were written."""
        context, ours = self.context(hypotheses), self.sorted(goal)
        if isinstance(ours, Binder) and ours.kind == "summable":
            theorem = converges(ours, context)
        else:
            theorem = self._by_no_case(hypotheses, ours) or context.prove(ours, tiers)
        if theorem is None:
            return None
        parts = (piece for h in hypotheses for piece in _parts(self.sorted(h)))
        return with_values(supply(theorem, *parts), {n: x for x, n in self.wholes.items()})

    def _by_no_case(self, hypotheses: Formulas, goal: Expr) -> Theorem | None:
        """A power needs something only where its base is 0 or negative, which may be nowhere."""
        match hypotheses:
            case (*_, Relation("=" | "<", _, zero) as last) if (
                zero == ZERO and last not in self.granted
            ):
                case = self.sorted(last)
                proof = self.context(hypotheses[:-1]).prove(opposite(case))
                return proof and connect(goal, proof, assumed(case))
        return None


def _is_evident(formula: Expr) -> bool:
    match formula:
        case Relation("=", Call("floor"), Variable(integer=True) as n):
            return formula == whole(n)
    return False


def _parts(formula: Expr) -> Iterator[Theorem]:
    return (connect(part, assumed(formula)) for part in conjuncts(formula) if part != formula)


def _with_sure_part(fact: Theorem) -> Iterator[Theorem]:
    yield fact
    if isinstance(claim := fact.conclusion, Call) and claim.function == "surely":
        yield use("what is sure holds", A=claim.args[0])


def prove_step(
    facts: Sequence[Fact],
    claims: Sequence[Claim],
    effort: Effort,
    *,
    presupposes: bool,
    tiers: int = TIERS,
) -> Judgement | None:
    """`proved`, or with no claims `contradictory`, if the kernel accepts a proof of that."""
    if any(is_vague(read(formula)) for formula in formulas_in(claims)):
        return None
    lemmas, effort = effort.lemmas, replace(effort, lemmas=())
    offered = tuple(dict.fromkeys(formula for lemma in lemmas for formula in lemma.shown))
    setting = Setting(facts, claims, effort, presupposes=presupposes)
    goals = list(demands(setting.stated, claims, offered, presupposes))
    count = sum(len(claim.conclusion) for claim in claims) or 1
    theorems = []
    for allowed, goal in (*goals[-count:], *goals[:-count]):
        if not (theorem := setting.prove(tuple(allowed), goal, tiers)):
            return None
        theorems.append(theorem)
        if len(theorems) == count:  # the rest is about values, and should not fail for lack of time
            setting.shared.effort = with_grace(effort)
    stated, used = setting.stated, behind(*theorems)
    if presupposes:
        stated = _bearing(stated, claims, used)
    point: Point = {}
    if claims and comparisons(granted(stated, (), presupposes=False)):
        if not (found := _point(stated, setting, presupposes)):
            return None
        point, theorems = found[0], theorems + found[1]
    earlier = tuple(f for f in offered if not used.isdisjoint((f, *conjuncts(f))))
    needed = [lemma for lemma in lemmas if not set(earlier).isdisjoint(lemma.shown)]
    proof = Certified(stated, tuple(claims), earlier, point, tuple(theorems), presupposes)
    main = list(_told(theorems[:count], setting.shared.proofs))
    argument = Proofs(main).argument or "the sides are the same, once they are written out"
    rests_on = Proofs(_told(theorems, setting.shared.proofs)).rests_on
    return Judgement(
        Verdict.PROVED if claims else Verdict.CONTRADICTORY,
        citing(needed, argument),
        rests_on=rests_on.union(*(lemma.rests_on for lemma in needed)),
        proof=proof,
        outline=lambda: tuple(each.outline() for each in main),
    )


def drawn_from(facts: Sequence[Fact], claim: Relation, effort: Effort) -> list[Expr]:
    """The comparisons that the theories draw from the first fact, about the terms of a claim."""
    setting = Setting(facts, [Claim((), (claim,))], effort, presupposes=True)
    context, source = setting.context(setting.granted), setting.sorted(read(facts[0].stated))
    found = context.facts_for(context.form(setting.sorted(read(claim))), context.known, 1)
    own = (f.conclusion for f in found if not f.hypotheses.isdisjoint((source, *conjuncts(source))))
    letters = {n: x for x, n in setting.wholes.items()}
    return [substitute(f, letters) for f in own if isinstance(f, Relation)]


def _bearing(stated: Formulas, claims: Sequence[Claim], used: frozenset[Expr]) -> Formulas:
    """The facts that were used, and those for whose letters an index had to be renamed."""
    claimed = tuple(map(read, formulas_in(claims)))
    used -= set(granted((), claimed, presupposes=True))
    scoped = (o for f in claimed for scope, o in obligations_around(f, ()) if scope or o.scope)
    binders = (t for f in claimed for t in subterms(f) if isinstance(t, Binder))
    indices = {binder.index.name for binder in binders} if any(scoped) else set()
    return tuple(
        fact
        for fact in stated
        if not used.isdisjoint(granted((fact,), (), presupposes=True))
        or any(x.name.rstrip("'") in indices for x in free_variables(fact))
    )


def with_grace(effort: Effort) -> Effort:
    """The effort, with time for the last checks on a proof that was found late."""
    return replace(effort, deadline=effort.deadline + max(0, _LAST_SECONDS - effort.remaining))


def _point(
    stated: Formulas, setting: Setting, presupposes: bool
) -> tuple[Point, list[Theorem]] | None:
    """A point that meets some facts about numbers, and the proofs that it does."""
    effort = setting.shared.effort
    facts = scalar_part(granted(stated, (), presupposes=False))
    pool = scalar_part(map(setting.sorted, granted(stated, (), presupposes=presupposes)))
    met = examine_assumptions([f for f in pool if not _is_evident(f)], effort.share(0.5))
    if not isinstance(met, Met):
        wider = [f for f in scalar_part(map(setting.sorted, setting.granted)) if not _is_evident(f)]
        met = examine_assumptions(ordered(wider), effort.share(0.7))
    if not isinstance(met, Met):
        return None
    values = {
        x: met.point.get(setting.wholes.get(x, x), Fraction(1)) for x in free_variables(*facts)
    }
    point = {x: Number(v) if isinstance(v, Fraction) else v for x, v in values.items()}
    goals = scalar_part(goal for fact in facts for goal in met_at(fact, point))
    proofs = [find_proof(Goal((), goal), effort) for goal in goals]
    return (point, [proof.theorem for proof in proofs if proof]) if all(proofs) else None


def ordered(facts: Iterable[Relation]) -> tuple[Relation, ...]:
    """The facts, with those first that need least to have a value."""
    return tuple(sorted(facts, key=lambda fact: (len(obligations((fact,), ())), size(fact))))


def _told(theorems: Sequence[Theorem], proofs: dict[Theorem, Proof]) -> Iterator[Proof]:
    """The scalar proofs and the named lemmas that the theorems rest on, in the order of use."""
    seen: set[Theorem] = set()
    waiting = list(theorems)
    found = []
    while waiting:
        if (theorem := waiting.pop()) in seen:
            continue
        seen.add(theorem)
        premises = [each for each in theorem.arguments if isinstance(each, Theorem)]
        if theorem in proofs:
            found.append(proofs[theorem])
        elif theorem.rule == "instance" and premises[0].rule == "lemma":
            if (name := premises[0].arguments[0]) in TABLE and not name.startswith(_ROUTINE):
                found.append(Proof(name.partition(" for the event")[0], theorem))
        else:
            waiting += premises
    return reversed(found)

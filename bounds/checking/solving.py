"""The `solve` step: SymPy proposes a closed form, and the prover confirms the link to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from bounds.checking.jobs import Answer
from bounds.language.derivation import Solve
from bounds.language.names import spelled_out
from bounds.language.printing import to_text
from bounds.logic.changes import MIRRORED
from bounds.logic.terms import Comparison, Expr, Relation, Statement, Variable
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Judgement, Verdict
from bounds.prover.questions import Question
from bounds.prover.verdict import decide


@dataclass(frozen=True, slots=True)
class _Proposal:
    """A closed form of the relation or, since a statement has no `or`, of its opposite."""

    statement: Statement
    opposite: bool = False

    def claims(self, relation: Relation) -> tuple[Implication, ...]:
        solved = (relation.negated() if self.opposite else relation,)
        return Implication(solved, self.statement), Implication(self.statement, solved)

    def text(self, x: Variable) -> str:
        if not self.statement:
            return f"{'no' if self.opposite else 'every'} {x.name}"
        if self.opposite:
            return " or ".join(to_text(_facing(x, r.negated())) for r in self.statement)
        return to_text(self.statement)


def solve(entry: Solve, facts: Sequence[Relation], effort: Effort) -> Answer:
    """Derive the closed form of a relation. It is a result only if the link to it is proved."""
    relation, x = entry.relation, entry.variable
    # "It implies itself" is proved as soon as the assumptions are met and the relation has a value.
    basis = decide(facts, [Implication((relation,), (relation,))], effort.share(0.5))
    if basis.verdict is not Verdict.PROVED:
        return Answer(basis)
    from bounds.checking.closed_forms import derive_roots

    roots = derive_roots(relation, x, facts, effort.share(0.6))
    roots, reason = [spelled_out(root, entry.hidden) for root in roots], None
    for proposal in _proposals(relation.op, x, roots):
        claims = proposal.claims(relation)
        if _plainly_false(claims, facts, effort):
            continue
        judgement = decide(facts, claims, effort.share(0.8))
        if judgement.verdict is Verdict.PROVED:
            confirmed = f"SymPy derived the closed form, and the link is proved: {judgement.reason}"
            solution = None if proposal.opposite else proposal.statement
            return Answer(replace(judgement, reason=confirmed), claims, proposal.text(x), solution)
        if proposal.statement and judgement.verdict is not Verdict.REFUTED:
            reason = reason or f"SymPy proposes {proposal.text(x)}, but {_objection(judgement)}"
    return Answer(Judgement(Verdict.UNDECIDED, reason or _no_form(x, roots)))


def _proposals(op: Comparison, x: Variable, roots: Sequence[Expr]) -> Iterator[_Proposal]:
    """The shapes that a solution with these roots can have, simplest first."""
    if x.integer:  # a root that is not whole would pass for a solution
        yield _Proposal((), opposite=op != "!=")
    if op in ("=", "!="):
        yield from (_Proposal((Relation(op, x, root),)) for root in roots)
        if len(roots) > 1:
            yield _Proposal(tuple(Relation("!=", x, root) for root in roots), opposite=op == "=")
    else:
        strict = op in ("<", ">")
        below: Comparison = "<" if strict else "<="
        outside: Comparison = "<=" if strict else "<"
        for root in roots:
            yield from (_Proposal((Relation(way, x, root),)) for way in (op, MIRRORED[op]))
        for low, high in permutations(roots, 2):
            yield _Proposal((Relation(below, low, x), Relation(below, x, high)))
            yield _Proposal((Relation(outside, low, x), Relation(outside, x, high)), opposite=True)
        for root in roots:  # the sides touch there without crossing
            yield _Proposal((Relation("!=" if strict else "=", x, root),))
    yield from (_Proposal(()), _Proposal((), opposite=True))


def _facing(x: Variable, relation: Relation) -> Relation:
    if relation.left == x:
        return relation
    return Relation(MIRRORED[relation.op], relation.right, relation.left)


def _plainly_false(
    claims: Sequence[Implication], facts: Sequence[Relation], effort: Effort
) -> bool:
    questions = (Question(facts, c.premise, r) for c in claims for r in c.conclusion)
    return any(question.counterexample(effort, 40) is not None for question in questions)


def _objection(judgement: Judgement) -> str:
    if judgement.verdict is Verdict.UNDEFINED:
        return f"{judgement.reason}. An assumption could rule that out"
    return f"the link is not proved; {judgement.reason}"


def _no_form(x: Variable, roots: Sequence[Expr]) -> str:
    if not roots:
        return f"SymPy finds no closed form for {x.name} that the language can write"
    places = " and at ".join(f"{x.name} = {to_text(root)}" for root in roots)
    return (
        f"the sides meet at {places}, but no one closed form fits all allowed points. "
        "Assume the sign of each factor, so that the direction is fixed"
    )

"""The rule `connect`: the kernel's unit propagation again, with a proof of each formula found."""

from collections.abc import Iterable

from bounds.export.printing import Unsupported, paired
from bounds.export.proofs import COMPARISONS, Assuming, Proof, by
from bounds.kernel.syntax import FALSE, canonical, opposite
from bounds.logic.terms import Call, Expr, Relation, children, number

ABSURD = Call("or", ())
"""Coq's `False`."""


def denial(formula: Expr) -> Expr:
    """Coq's negation, which leaves a comparison as it is."""
    return Call("not", (formula,))


def opposite_of(denied: Proof) -> Proof:
    """From the denial of a formula, the kernel's opposite of it."""
    (formula,) = children(denied.claim)
    match formula:
        case Relation(op, left, right):
            return by(opposite(formula), "opposite_holds", COMPARISONS[op], left, right, denied)
        case Call("not", (inner,)):
            return by(inner, "NNPP", inner, denied)
    return denied


def _spelt(proof: Proof) -> tuple[Expr, bool, Proof]:
    """The claim as a formula with a truth value, in the kernel's one spelling."""
    match proof.claim:
        case Relation(">" | ">=" | "!=" as op, left, right) as claim:
            words = ("opposite_fails", COMPARISONS[op], left, right, proof)
            return _spelt(by(denial(opposite(claim)), *words))
        case Call("not", (Relation(">" | ">=" | "!=") | Call("not"),)):
            return _spelt(opposite_of(proof))
        case Call("not", (formula,)):
            return formula, False, proof
    return proof.claim, True, proof


def connected(goal: Expr, premises: Iterable[Expr]) -> Proof:
    """The goal, from premises that are hypotheses."""
    never = by(denial(FALSE), "Rlt_irrefl", number(0))
    absurd = _refuted([Proof(denial(goal)), never, *map(Proof, premises)])
    return by(goal, "NNPP", goal, Assuming((), (denial(goal),), absurd))


def _refuted(waiting: list[Proof]) -> Proof:
    known: dict[tuple[Expr, bool], Proof] = {}
    clauses: list[Proof] = []

    def clash(proof: Proof) -> Proof | None:
        formula, truth, spelt = _spelt(proof)
        other = known.get((canonical(formula), not truth))
        return other and (by(ABSURD, other, spelt) if truth else by(ABSURD, spelt, other))

    def excluded(formula: Expr) -> Proof | None:
        """The denial of a formula, if what is known rules it out."""
        absurd = clash(Proof(formula))
        match formula:
            case _ if absurd:
                return by(denial(formula), Assuming((), (formula,), absurd))
            case Call("or", (_, _, *_)):
                first, second = map(excluded, children(paired(formula)))
                return first and second and by(denial(formula), "neither", first, second)
            case Call("not", (Call("and") as both,)):
                first, second = (excluded(denial(part)) for part in children(paired(both)))
                return first and second and by(denial(formula), "both_hold", first, second)
        return None

    while waiting:
        if absurd := clash(proof := waiting.pop()):
            return absurd
        formula, truth, proof = _spelt(proof)
        if known.setdefault((canonical(formula), truth), proof) is proof:
            units, choices = _opened(paired(formula), truth, proof)
            waiting += units
            clauses += choices
        for clause in list(clauses):
            first, second = children(paired(clause.claim))
            if out := excluded(first):
                waiting.append(by(second, "not_the_first", clause, out))
            elif out := excluded(second):
                waiting.append(by(first, "not_the_second", clause, out))
            if out:
                clauses.remove(clause)
    raise Unsupported("uses the connectives in a way that the exporter does not follow")


def _opened(formula: Expr, truth: bool, proof: Proof) -> tuple[list[Proof], list[Proof]]:
    """The parts that all hold, or else a choice between two."""
    if not (isinstance(formula, Call) and formula.function in ("and", "or", "implies")):
        return [], []
    a, b = formula.args
    match formula.function, truth:
        case "and", True:
            return [by(a, "proj1", proof), by(b, "proj2", proof)], []
        case "and", False:
            return [], [by(Call("or", (denial(a), denial(b))), "not_and_or", a, b, proof)]
        case "or", True:
            return [], [proof]
        case "or", False:
            both = by(Call("and", (denial(a), denial(b))), "not_or_and", a, b, proof)
            return [both], []
        case "implies", True:
            return [], [by(Call("or", (denial(a), b)), "imply_to_or", a, b, proof)]
    return [by(Call("and", (a, denial(b))), "imply_to_and", a, b, proof)], []

"""Certified steps as theorems, in one file that needs only Coq's standard library."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bounds.export import library
from bounds.export.laws import value_of, whole_at
from bounds.export.printing import ARGUMENT, Printer, Unsupported, types_in
from bounds.export.proofs import Assuming, Proof, Word, by, variables_of
from bounds.export.sequences import with_functions
from bounds.export.writer import Writer
from bounds.kernel.certificate import replay
from bounds.kernel.logic import assume, connect
from bounds.kernel.statement import Certified, demands, granted, met_at, read
from bounds.kernel.syntax import put, whole
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import joined
from bounds.logic.fragments import comparisons
from bounds.logic.terms import Call, Expr, Formulas, Variable, bind, free_variables

_HEADING = """\
(* Written by `noisypac check --coq`, for Coq 8.16. Check it with `coqc`.

   Theorems: {exported}. Certified steps that are not exported: {missing}.{listed}

   The library comes first, and the theorems are named step_1, step_2 and so on. Each lists the
   step's assumptions in order, and ends in its claim. A conjunct before a formula says that the
   terms of that formula have values. An example shows that the assumptions can be met. *)"""


class Source(NamedTuple):
    """Where a step stands, how it reads, and its proof as the kernel stores it."""

    place: str
    text: str
    stored: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Export:
    """The file's text, the name of each step's theorem, and why the others have none."""

    text: str
    theorems: dict[int, str]
    missing: dict[int, str]


class _Goal(NamedTuple):
    """What has to hold after the first `depth` facts, for all values of some more variables."""

    depth: int
    variables: tuple[Variable, ...]
    hypotheses: Formulas
    theorem: Theorem

    @property
    def formula(self) -> Expr:
        return _closure(self.variables, _implied(self.hypotheses, self.theorem.conclusion))


@dataclass(slots=True)
class _Step:
    """One theorem. Its statement is each fact in turn, with the goals that come before it."""

    name: str
    certified: Certified
    facts: Formulas = ()
    variables: tuple[Variable, ...] = ()
    goals: list[_Goal] = field(default_factory=list)

    def __post_init__(self) -> None:
        step = self.certified
        own = tuple(read(f) for part in step.parts for f in (*part.premise, *part.conclusion))
        self.facts = granted(step.facts, own, presupposes=step.presupposes)
        self.variables = variables_of(*self.facts, *own)
        goals = {}
        for hypotheses, claim in demands(step.facts, step.parts, (), step.presupposes):
            allowed = tuple(hypotheses)
            depth = max(n for n in range(len(self.facts) + 1) if allowed[:n] == self.facts[:n])
            extra = allowed[depth:]
            indices = tuple(x for x in variables_of(claim, *extra) if x not in self.variables)
            usable = step.lemmas if depth == len(self.facts) and not indices else ()
            goal = _Goal(depth, indices, extra, self.proof_of(claim, (*allowed, *usable)))
            goals[depth, goal.formula] = goal
        self.goals = list(goals.values())

    def proof_of(self, claim: Expr, allowed: Formulas) -> Theorem:
        """The kernel's theorem for a goal."""
        for theorem in self.certified.theorems:
            if theorem.conclusion == claim and theorem.hypotheses.issubset(allowed):
                return theorem
        raise Unsupported("has a goal with no theorem")

    def at(self, depth: int) -> list[_Goal]:
        return [goal for goal in self.goals if goal.depth == depth]

    def formula(self, depth: int = 0) -> Expr:
        """The statement from that many facts on."""
        parts = [goal.formula for goal in self.at(depth)]
        if depth < len(self.facts):
            parts.append(_implied(self.facts[depth : depth + 1], self.formula(depth + 1)))
        return joined("and", parts)

    def statement(self, printer: Printer) -> str:
        """The same, with a line for each part."""
        lines, brackets = [printer.quantifiers(self.variables, types_in(self.formula())).strip()], 0
        for depth, fact in enumerate(self.facts):
            before = self.at(depth)
            lines += [f"{printer.text(goal.formula, 79)} /\\" for goal in before]
            lines.append(f"{'(' * bool(before)}{printer.text(fact, 98)} ->")
            brackets += bool(before)
        last = " /\\\n  ".join(printer.text(goal.formula, 79) for goal in self.at(len(self.facts)))
        return "\n  ".join(["", *filter(None, lines), last + ")" * brackets])

    def proof(self, lemmas: tuple[Proof | Theorem, ...], depth: int = 0) -> Proof:
        """The proof of `formula(depth)`, if `lemmas` prove what it takes from earlier steps."""
        parts = [
            by(goal.formula, Assuming(goal.variables, goal.hypotheses, goal.theorem))
            if goal.variables or goal.hypotheses
            else goal.theorem
            for goal in self.at(depth)
        ]
        words: list[Word] = [*parts]
        if depth < len(self.facts):
            first = lemmas if depth + 1 == len(self.facts) else ()
            words.append(Assuming((), (self.facts[depth],), self.proof(lemmas, depth + 1), first))
        return by(self.formula(depth), *_conjoined(words))

    def gives(self, formula: Expr, facts: Formulas) -> tuple[Proof, Theorem] | None:
        """The theorem at its own variables, and how a formula follows from it and the facts."""
        if not set(facts).issuperset(self.facts):
            return None
        try:
            follows = connect(formula, *map(assume, (self.formula(), *self.facts)))
        except Rejected:
            return None
        values = (word for x in self.variables for word in value_of(x, x))
        return by(self.formula(), self.name, *values), follows


def _conjoined(words: list[Word]) -> Iterator[Word]:
    for word in words[:-1]:
        yield from ("(conj", word)
    yield from (words[-1], ")" * (len(words) - 1))


def _implied(hypotheses: Formulas, conclusion: Expr) -> Expr:
    for hypothesis in reversed(hypotheses):
        conclusion = Call("implies", (hypothesis, conclusion))
    return conclusion


def _closure(variables: tuple[Variable, ...], formula: Expr) -> Expr:
    for x in reversed(variables):
        formula = bind("forall", formula, x)
    return formula


def _theorem(step: _Step, earlier: list[_Step], comment: str) -> str:
    lemmas: list[Proof | Theorem] = []
    for lemma in step.certified.lemmas:
        found = next(filter(None, (each.gives(lemma, step.facts) for each in earlier)), None)
        if not found:
            raise Unsupported("uses a step that is not exported")
        lemmas += found
    printer, writer = Printer(), Writer(step.name, types_in(step.formula()))
    first = () if step.facts else tuple(lemmas)
    term = writer.closed(Assuming(step.variables, (), step.proof(tuple(lemmas)), first))
    theorem = (
        f"{comment}\nTheorem {step.name} :{step.statement(printer)}.\nProof. exact {term}. Qed."
    )
    example = _example(step, printer, writer)
    return "\n\n".join(filter(None, ["\n".join(writer.facts), theorem, example]))


def _example(step: _Step, printer: Printer, writer: Writer) -> str:
    """That the point meets the facts, if the kernel checked that it does."""
    certified = step.certified
    facts = comparisons(granted(certified.facts, (), presupposes=False))
    if not (facts and certified.parts):
        return ""
    variables = variables_of(*facts)
    point = {x: certified.point.get(x, x) for x in variables}
    theorems = [step.proof_of(goal, ()) for fact in facts for goal in met_at(fact, point)]
    integers = [x for x in variables if x.integer]
    stated = joined("and", [*map(whole, integers), *facts])
    parts: list[Word] = [whole_at(point[x]) for x in integers]
    parts += [Proof(put(fact, point, set())) for fact in facts]
    met = by(put(stated, point, set()), *_conjoined(parts))
    if free_variables(met.claim):
        raise Unsupported("has a point that leaves a variable open")
    names = "".join(f"exists {printer.name(x)} : R, " for x in variables)
    values = "".join(f"exists {printer.text(point[x], ARGUMENT)}. " for x in variables)
    term = writer.closed(Assuming((), (), met, tuple(theorems)))
    return (
        f"Example {step.name}_example :\n  {names}{printer.text(stated)}.\n"
        f"Proof. {values}exact {term}. Qed."
    )


def _comment(text: str) -> str:
    """The text on one line, with nothing that would end a comment, or open one or a string."""
    text = "".join(c if c.isprintable() else " " for c in text).replace('"', "'")
    return re.sub(r"(?<=\()(?=\*)|(?<=\*)(?=\))", " ", text)


def _replayed(stored: dict[str, Any]) -> Certified:
    try:
        return replay(with_functions(stored))
    except Rejected:
        return replay(stored)


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return f"it {error}" if isinstance(error, Unsupported) else f"internal error: {error!r:.200}"


def export(sources: Iterable[Source]) -> Export:
    """The file for some steps, in their order. A step may use those before it."""
    steps, texts, listed = list[_Step](), [], []
    theorems, missing = {}, {}
    for position, (place, text, stored) in enumerate(sources):
        label = _comment(f"{place}: {text}")
        try:
            step = _Step(f"step_{len(steps) + 1}", _replayed(stored))
            texts.append(_theorem(step, steps, f"(* {label} *)"))
        except Exception as error:  # one step must not cost the others their theorems
            missing[position] = _reason(error)
            listed.append(f"\n   - {label}\n     {_comment(missing[position])}")
        else:
            theorems[position] = step.name
            steps.append(step)
    heading = _HEADING.format(exported=len(steps), missing=len(missing), listed="".join(listed))
    text = "\n\n".join([heading, library.needed_by("\n".join(texts)), *texts])
    return Export(text + "\n", theorems, missing)

"""Checked derivations as a page: each line typeset in its place, and each step with its verdict."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from bounds.checking.results import CheckResult, Step
from bounds.language.derivation import Assume, Derivation, Given, Let, Link, Show, Solve
from bounds.language.printing import to_mathml
from bounds.language.printing.layout import is_chain
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Constant, Expr, Formulas, Relation, Statement, Variable, map_children
from bounds.prover.judgement import Verdict
from verify.reports.html import render
from verify.reports.proofs import check_counts as counts

_MOST_PLOTS = 20
_SHORT = 12
_LINKS = {"iff": "if and only if", "implies": "implies", "if": "if"}

_Phrase = list[str | Markup]


@dataclass(frozen=True, slots=True)
class _Row:
    """One line of a listing. `phrase` mixes words and formulas."""

    line: int
    label: str
    phrase: _Phrase
    step: Step | None = None
    plot: Markup | None = None


def page(result: CheckResult) -> str:
    """The whole page."""
    numbers = {id(step): i for i, step in enumerate(result.steps)}
    is_short = len(result.steps) <= _SHORT
    rest = [
        step for step in result.steps if counts.label(step) not in ("proved", *counts.WORTH_A_LOOK)
    ]
    looks = [*counts.worth_a_look(result), *(rest if is_short else ())]
    unchecked = sum(display.role == "skipped" for display in result.displays)
    return render(
        "check.html",
        result=result,
        counts=counts.outcomes(result),
        displays=counts.displays(result),
        skipped=unchecked,
        trusted=counts.trusted(result),
        faults=[(numbers[id(step)], step, counts.label(step)) for step in looks],
        has_files=len({step.file for step in result.steps}) > 1,
        listing=listing(result, anchors=True),
    )


def listing(
    result: CheckResult, *, anchors: bool = False, remarks: Mapping[int, Markup] | None = None
) -> Markup:
    """The derivations for any page that includes steps.css. `anchors` adds the ids `step-N`.

    Each of the `remarks` stands before what is on its line.
    """
    refuted = (step for step in result.steps if step.verdict is Verdict.REFUTED)
    plotted = {id(step) for step in islice(refuted, _MOST_PLOTS)}
    steps = iter(result.steps)
    numbers = {id(step): i for i, step in enumerate(result.steps)}
    files = [
        (
            file,
            _declared(each) if i == 0 else {},
            [(row, numbers.get(id(row.step))) for row in rows],
        )
        for each in result.derivations
        for i, (file, rows) in enumerate(_rows(each, steps, plotted, remarks or {}).items())
    ]
    return Markup(render("steps.html", files=files, anchors=anchors, grounds=counts.grounds))


def _declared(derivation: Derivation) -> dict[str, list[Markup]]:
    kinds: dict[str, list[Markup]] = {}
    for variable in derivation.variables:
        kind = "random " * variable.random + ("integer" if variable.integer else variable.sort)
        kinds.setdefault(kind, []).append(Markup(to_mathml(variable)))
    return kinds


def _rows(
    derivation: Derivation, steps: Iterator[Step], plotted: set[int], remarks: Mapping[int, Markup]
) -> dict[str, list[_Row]]:
    """The rows of each file, in the order of their lines."""
    typeset = _Typeset(derivation)
    files: defaultdict[str, list[_Row]] = defaultdict(list)

    def add(file: str, row: _Row) -> None:
        files[file or derivation.file].append(row)

    for line, remark in remarks.items():
        add("", _Row(line, "", [remark]))
    facts: Statement = ()
    for entry in derivation.entries:
        if isinstance(entry, Assume | Given):
            facts += scalar_part(entry.statement)
            is_named = isinstance(entry, Given) and entry.name != entry.text
            name = [f"({entry.name})"] if isinstance(entry, Given) and is_named else []
            label = "given" if isinstance(entry, Given) else "assume"
            add(entry.file, _Row(entry.line, label, typeset.statement(entry.statement) + name))
            continue
        step, plot = next(steps), None
        if id(step) in plotted:
            # Matplotlib takes a second to load, and most derivations have nothing to plot.
            from verify.reports.proofs.refutation import plot_refutation

            plot = plot_refutation(step, facts)
        add(entry.file, _Row(entry.line, counts.label(step), typeset.step(step), step, plot))
    for let in derivation.definitions:
        add(let.file, _Row(let.line, "let", typeset.definition(let)))
    for display in derivation.displays:
        if display.role == "skipped":
            add(display.file, _Row(display.line, "skipped", ["A comment says not to check this."]))
    return {
        file: sorted(rows, key=lambda row: (row.line, bool(row.label), row.label != "let"))
        for file, rows in files.items()
    }


class _Typeset:
    """Typesets formulas with their `let` names put back."""

    def __init__(self, derivation: Derivation) -> None:
        self._names = {
            id(let.body): Variable(let.name)
            for let in reversed(derivation.definitions)
            if not let.parameters and not isinstance(let.body, Variable | Constant)
        }

    def _named(self, node: Expr) -> Expr:
        return self._names.get(id(node)) or map_children(node, self._named)

    def statement(self, statement: Formulas) -> _Phrase:
        """A formula for each run of comparisons, so that a long list can wrap."""
        runs: list[list[Expr]] = []
        for before, formula in zip((None, *statement), statement, strict=False):
            runs += [] if is_chain(before, formula) else [[]]
            runs[-1].append(formula)
        *others, final = (Markup(to_mathml(tuple(map(self._named, run)))) for run in runs)
        return [*(formula + "," for formula in others), final]

    def definition(self, let: Let) -> _Phrase:
        body = map_children(let.body, self._named)
        if not let.parameters:
            return [Markup(to_mathml(Relation("=", Variable(let.name), body)))]
        return [let.text.partition("=")[0] + "=", Markup(to_mathml(body))]

    def step(self, step: Step) -> _Phrase:
        match step.entry:
            case Show(claim=claim, where=where):
                phrase = self.statement(claim)
            case Link(kind=kind, first=first, second=second, where=where):
                phrase = [*self.statement(first), _LINKS[kind], *self.statement(second)]
            case Solve(variable=variable, relation=relation):
                phrase = [
                    "solving",
                    *self.statement((relation,)),
                    "for",
                    Markup(to_mathml(variable)),
                ]
                if step.result:
                    solution = self.statement(step.solution) if step.solution else [step.result]
                    phrase += ["gives", *solution]
                return phrase
            case _:
                return [Markup("<code>{}</code>").format(step.text)]
        return [*phrase, "for", *self.statement(where)] if where else phrase

"""Checked derivations as a page: each line typeset in its place, and each step with its verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from bounds.checking.results import CheckResult, Step
from bounds.language.derivation import Assume, Derivation, Given, Let, Link, Show, Solve
from bounds.language.printing import to_mathml
from bounds.logic.terms import Constant, Expr, Relation, Statement, Variable, map_children
from bounds.prover.judgement import Verdict
from verify.reports.html import render

_MOST_PLOTS = 20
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
    counts = Counter(step.verdict for step in result.steps)
    return render(
        "check.html",
        result=result,
        counts=[(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]],
        trusted=sorted({name for step in result.steps for name in step.rests_on}),
        faults=[(i, step) for i, step in enumerate(result.steps) if step.verdict != "proved"],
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
    files = [(each, _rows(each, steps, plotted, remarks or {})) for each in result.derivations]
    numbers = {id(step): i for i, step in enumerate(result.steps)}
    rows = [
        (derivation, _declared(derivation), [(row, numbers.get(id(row.step))) for row in rows])
        for derivation, rows in files
    ]
    return Markup(render("steps.html", files=rows, anchors=anchors))


def _declared(derivation: Derivation) -> dict[str, list[Markup]]:
    kinds: dict[str, list[Markup]] = {}
    for variable in derivation.variables:
        kind = "integer" if variable.integer else "real"
        kinds.setdefault(kind, []).append(Markup(to_mathml(variable)))
    return kinds


def _rows(
    derivation: Derivation, steps: Iterator[Step], plotted: set[int], remarks: Mapping[int, Markup]
) -> list[_Row]:
    typeset = _Typeset(derivation)
    rows = [_Row(line, "", [remark]) for line, remark in remarks.items()]
    rows += [_Row(let.line, "let", typeset.definition(let)) for let in derivation.definitions]
    facts: Statement = ()
    for entry in derivation.entries:
        if isinstance(entry, Assume | Given):
            facts += entry.statement
            is_named = isinstance(entry, Given) and entry.name != entry.text
            name = [f"({entry.name})"] if isinstance(entry, Given) and is_named else []
            label = "given" if isinstance(entry, Given) else "assume"
            rows.append(_Row(entry.line, label, typeset.statement(entry.statement) + name))
            continue
        step, plot = next(steps), None
        if id(step) in plotted:
            # Matplotlib takes a second to load, and most derivations have nothing to plot.
            from verify.reports.refutation import plot_refutation

            plot = plot_refutation(step, facts)
        rows.append(_Row(entry.line, step.verdict, typeset.step(step), step, plot))
    return sorted(rows, key=lambda row: row.line)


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

    def statement(self, statement: Statement) -> _Phrase:
        """A formula for each run of comparisons, so that a long list can wrap."""
        runs: list[list[Relation]] = []
        for relation in statement:
            if not runs or runs[-1][-1].right != relation.left:
                runs.append([])
            runs[-1].append(relation)
        *others, last = (Markup(to_mathml(tuple(r.map(self._named) for r in run))) for run in runs)
        return [*(formula + "," for formula in others), last]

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

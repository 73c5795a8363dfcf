"""Checked derivations as a page: each line typeset in its place, and each step with its verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from markupsafe import Markup

from bounds.checking.results import CheckResult, Step
from bounds.language.derivation import Assume, Derivation, Given, Let, Link, Show, Solve
from bounds.language.plain import reread
from bounds.language.printing import to_mathml, to_text
from bounds.language.printing.layout import is_chain
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Constant, Expr, Formulas, Relation, Statement, Variable, map_children
from bounds.prover.judgement import Verdict
from bounds.prover.outline import Outline
from verify.reports.html import render
from verify.reports.proofs import check_counts as counts

_MOST_PLOTS = 20
_SHORT = 12
_NEW_NAMES = (Variable("u"), Variable("u'"))  # which a proof may bring in
_UNSETTLED = ("needs-fact", "open", "not-read")
_LINKS = {"iff": "if and only if", "implies": "implies", "if": "if"}

_Phrase = list[str | Markup]


_MEANINGS = {
    "proved": "It holds under the hypotheses above it, or those listed with it.",
    "conditional": "It is proved once the conditions after “If” are granted.",
    "suspect": "It is false at a point that meets what was read, and it looks like a slip.",
    "refuted": "It is false at a point that meets the hypotheses.",
    "undefined": "One of its terms has no value at such a point.",
    "contradictory": "No point meets its hypotheses.",
    "needs-fact": "It does not follow from what was read. It may rest on a cited result.",
    "open": "It is undecided: neither a proof nor a counterexample was found.",
    "not-read": "The reader gave up, so it was not checked.",
    "skipped": "A comment says not to check this.",
}


@dataclass(frozen=True, slots=True)
class _Reason:
    """One line of a proof: where `given` holds, `claim` follows by `argument` from `parts`."""

    claim: _Phrase
    given: _Phrase
    argument: str
    parts: Sequence["_Reason"]
    role: str


@dataclass(frozen=True, slots=True)
class _Row:
    """One line of a listing. `phrase` mixes words and formulas, as each of the `notes` does."""

    line: int
    label: str
    phrase: _Phrase
    step: Step | None = None
    number: int | None = None  # of the step, among all
    notes: Mapping[str, _Phrase] = field(default_factory=dict)
    plot: Markup | None = None
    proof: Sequence[_Reason] = ()


_File = tuple[str, dict[str, list[Markup]], list[_Row]]


def page(result: CheckResult) -> str:
    """The whole page. It opens with the faults, the suspects and the conditional steps."""
    files = _files(result, {})
    rows = [row for _, _, listed in files for row in listed]
    marked = {mark: [row for row in rows if row.label == mark] for mark in _MEANINGS}
    slips = [row for mark in (*counts.FAULTS, "suspect") for row in marked[mark]]
    linked = ("conditional", *(_UNSETTLED if len(result.steps) <= _SHORT else ()))
    return render(
        "check.html",
        result=result,
        marks=[(mark, len(marked[mark]), _MEANINGS[mark]) for mark in marked if marked[mark]],
        displays=counts.displays(result),
        skipped=len(marked["skipped"]),
        trusted=counts.trusted(result),
        slips=slips,
        linked={mark: marked[mark] for mark in linked if marked[mark]},
        has_files=len(files) > 1,
        listing=Markup(render("steps.html", files=files, anchors=True)),
    )


def listing(result: CheckResult, *, remarks: Mapping[int, Markup] | None = None) -> Markup:
    """The derivations for any page that includes steps.css.

    Each of the `remarks` stands before what is on its line.
    """
    return Markup(render("steps.html", files=_files(result, remarks or {}), anchors=False))


def _files(result: CheckResult, remarks: Mapping[int, Markup]) -> list[_File]:
    refuted = (step for step in result.steps if step.verdict is Verdict.REFUTED)
    plotted = {id(step) for step in islice(refuted, _MOST_PLOTS)}
    steps = enumerate(result.steps)
    return [
        (file, _declared(each) if i == 0 else {}, rows)
        for each in result.derivations
        for i, (file, rows) in enumerate(_rows(each, steps, plotted, remarks).items())
    ]


def _declared(derivation: Derivation) -> dict[str, list[Markup]]:
    kinds: dict[str, list[Markup]] = {}
    for variable in derivation.variables:
        kind = "random " * variable.random + ("integer" if variable.integer else variable.sort)
        kinds.setdefault(kind, []).append(Markup(to_mathml(variable)))
    return kinds


def _rows(
    derivation: Derivation,
    steps: Iterator[tuple[int, Step]],
    plotted: set[int],
    remarks: Mapping[int, Markup],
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
        (number, step), plot = next(steps), None
        if id(step) in plotted:
            # Matplotlib takes a second to load, and most derivations have nothing to plot.
            from verify.reports.proofs.refutation import plot_refutation

            plot = plot_refutation(step, facts)
        mark, notes = str(step.cause or step.verdict), typeset.notes(step)
        proof = [typeset.reason(outline, _around(step, facts)) for outline in step.outline]
        add(
            entry.file, _Row(entry.line, mark, typeset.step(step), step, number, notes, plot, proof)
        )
    for let in derivation.definitions:
        add(let.file, _Row(let.line, "let", typeset.definition(let)))
    for display in (*derivation.displays, *derivation.skipped_rows):
        if display.role == "skipped":
            add(display.file, _Row(display.line, "skipped", [_MEANINGS["skipped"]]))
    return {
        file: sorted(rows, key=lambda row: (row.line, bool(row.label), row.label != "let"))
        for file, rows in files.items()
    }


def _around(step: Step, facts: Statement) -> Formulas:
    if not isinstance(entry := step.entry, Show | Link):
        return facts
    premises = entry.setting.premises if entry.setting else ()
    claim = entry.claim if isinstance(entry, Show) else (*entry.first, *entry.second)
    return (*facts, *(formula for premise in premises for formula in premise.statement), *claim)


def _aside(place: str) -> Markup:
    return Markup('<small class="muted">({})</small>').format(place)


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

    def reason(self, outline: Outline, near: Formulas) -> _Reason:
        """A line of a proof. The formulas that are `near` it say what its names are."""

        def phrase(text: str) -> _Phrase:
            statement = reread(text, (*_NEW_NAMES, *near)) if text else None
            return self.statement(statement) if statement else [text] * bool(text)

        parts = [self.reason(part, near) for part in outline.parts]
        return _Reason(
            phrase(outline.claim), phrase(outline.given), outline.argument, parts, outline.role
        )

    def definition(self, let: Let) -> _Phrase:
        body = map_children(let.body, self._named)
        if not let.parameters:
            return [Markup(to_mathml(Relation("=", Variable(let.name), body)))]
        return [let.text.partition("=")[0] + "=", Markup(to_mathml(body))]

    def notes(self, step: Step) -> dict[str, _Phrase]:
        """What stands under a step's reason, by its heading."""
        trusted: dict[str, _Phrase] = (
            {"Rests on": [", ".join(step.rests_on)]} if step.rests_on else {}
        )
        if not isinstance(entry := step.entry, Show | Link):
            return trusted
        claim = entry.claim if isinstance(entry, Show) else (*entry.first, *entry.second)
        premises = entry.setting.premises if entry.setting else ()
        known = {p.text: p.statement for p in premises if p.text == to_text(p.statement)}

        def typeset(texts: Iterable[str]) -> _Phrase:
            parts: _Phrase = []
            for text in texts:
                place, _, said = text.partition(": ") if text[:5] == "line " else ("", "", text)
                statement = known.get(said) or reread(said, claim)
                parts[-1:] = [last + "," for last in parts[-1:]]
                parts += self.statement(statement) if statement else [said]
                parts += [_aside(place)] * bool(place)
            return parts

        failing = counts.failing(step)
        notes = {
            "It fails in": self.statement((failing,)) if failing else [],
            "Did you mean": typeset(filter(None, [step.repair])),
            "If": typeset(step.conditions),
            "Under": [
                part
                for place, texts in counts.hypotheses(step)
                for part in (*typeset(texts), _aside(place))
            ],
            **trusted,
        }
        return {heading: phrase for heading, phrase in notes.items() if phrase}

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

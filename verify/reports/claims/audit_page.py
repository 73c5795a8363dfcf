"""The audit as a page: the findings first, then every claim with its grounds."""

import re
from collections import Counter
from itertools import groupby

from markupsafe import Markup, escape

from bounds.errors import FormulaError
from bounds.language.plain import read_statement
from bounds.language.printing import to_mathml
from bounds.logic.symbols import FUNCTIONS
from bounds.logic.terms import Variable
from verify.claims.audit import AuditResult, Entry
from verify.claims.claim import Curve, Verdict
from verify.claims.ledger import TITLES
from verify.formal import theorems
from verify.reports.claims.audit import formal_status
from verify.reports.claims.audit_proofs import annotated, prose
from verify.reports.html import render
from verify.reports.plots import inline_svg, new_axes

_RESERVED = {*FUNCTIONS, "e", "pi", "sum", "oo"}

_MEANINGS: dict[Verdict, str] = {
    "proved": "every step is checked; the hypotheses named, and the modelling, are assumed",
    "refuted": "an exact witness shows that the statement is false",
    "undefined": "a formula has no value at a point that the statement allows",
    "tested": "it held in every test, up to a stated size or at a stated level; this is no proof",
    "cited": "it is taken from the literature and not checked",
    "undecided": "this run reached no verdict",
}


def page(result: AuditResult) -> str:
    """One file that can be handed to a class."""
    counts = Counter(entry.finding.verdict for entry in result.entries)
    return render(
        "audit.html",
        result=result,
        tally=[
            (word, counts[word], meaning) for word, meaning in _MEANINGS.items() if counts[word]
        ],
        topics=[
            (topic, TITLES.get(topic, topic), list(entries))
            for topic, entries in groupby(result.entries, _topic)
        ],
        definitions=_definitions(result),
        ids={entry.claim.id for entry in result.entries},
        typeset=_typeset,
        plot=_plot,
        prose=prose,
        annotated=annotated,
        statement=theorems.statement,
        reflow=_reflow,
        sizes=lambda formal: [t for m, t in theorems.definitions([formal]) if m == "Sizes"],
        formal_status=formal_status,
    )


def _definitions(result: AuditResult) -> dict[str, list[str]]:
    """By module, all that the formal statements on the page refer to."""
    formals = [entry.formal for entry in result.entries if entry.formal]
    modules: dict[str, list[str]] = {}
    for module, text in theorems.definitions(formals):
        modules.setdefault(module, []).append(text)
    return modules


def _reflow(source: str) -> str:
    """Coq source with each comment on one line, for the page to wrap."""
    return re.sub(r"(?s)\(\*.*?\*\)", lambda comment: " ".join(comment[0].split()), source)


def _topic(entry: Entry) -> str:
    return entry.claim.id.partition("/")[0]


def _typeset(text: str) -> Markup:
    """A statement in the derivation language as MathML, and anything else as text."""
    names = set(re.findall(r"\b[A-Za-z]\w*", text)) - _RESERVED
    variables = list(map(Variable, names))
    # Each comparison of a list is typeset alone, so that a line breaks at the comma first.
    parts = re.split(r", (?=[^()]*(?:[<>=]|$))", text)
    try:
        formulas = [Markup(to_mathml(read_statement(part, variables))) for part in parts]
        return Markup(", &ensp;").join(formulas)
    except FormulaError:
        return escape(text)


def _plot(curve: Curve, claim: str) -> Markup:
    figure, axes = new_axes(5.6, 2.9)
    for label, values in curve.sides.items():
        axes.plot(curve.points, values, label=label)
    axes.axvline(curve.witness, color="black", linestyle=":", label="the witness")
    if curve.witness in curve.points:
        there = [values[curve.points.index(curve.witness)] for values in curve.sides.values()]
        axes.plot([curve.witness] * len(there), there, "o", color="black", markersize=5)
    if curve.logarithmic:
        axes.set_xscale("log")
    axes.set_xlabel(curve.parameter)
    axes.legend(frameon=False, fontsize="small")
    return inline_svg(figure, f"Both sides of {claim} against {curve.parameter}")

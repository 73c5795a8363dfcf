"""How much of a derivation was checked, in the words that the terminal and the page share."""

from collections import Counter

from bounds.checking.results import CheckResult, Step

FAULTS = ("refuted", "undefined", "contradictory")
WORTH_A_LOOK = (*FAULTS, "suspect", "conditional")

_OUTCOMES = ("proved", "conditional", "suspect", *FAULTS, "needs-fact", "undecided", "not-read")
_ROLES = {
    "claim": ("claim", "claims"),
    "definition": ("definition", "definitions"),
    "hypothesis": ("hypothesis", "hypotheses"),
    "other": ("with no statement",) * 2,
    "skipped": ("skipped",) * 2,
    "not-read": ("not read",) * 2,
}


def label(step: Step) -> str:
    """A step's verdict or, if that says more, why it is undecided."""
    return step.verdict.value if step.cause in (None, "open") else str(step.cause)


def outcomes(result: CheckResult) -> list[tuple[str, int]]:
    """How many steps have each label."""
    counts = Counter(map(label, result.steps))
    return [(outcome, counts[outcome]) for outcome in _OUTCOMES if counts[outcome]]


def displays(result: CheckResult) -> str:
    """How many displayed formulas there are of each role, or nothing if there are none."""
    counts = Counter(str(display.role) for display in result.displays)
    parts = (f"{n} {words[n > 1]}" for role, words in _ROLES.items() if (n := counts[role]))
    total = len(result.displays)
    return f"{total} display{'s' * (total > 1)}: {', '.join(parts)}." if total else ""


def trusted(result: CheckResult) -> list[str]:
    """The givens and library lemmas behind any verdict. That terms have values is said per step."""
    names = {name for step in result.steps for name in step.rests_on}
    return sorted(name for name in names if not name.endswith(" has a value"))


def worth_a_look(result: CheckResult) -> list[Step]:
    """The faults, then the suspects, then the conditional steps."""
    return [step for kind in WORTH_A_LOOK for step in result.steps if label(step) == kind]


def grounds(step: Step) -> list[tuple[str, str]]:
    """What is said under a step, beside its reason: each a heading and its text."""
    places = (
        (f"{h.file}, " * (h.file != step.file) + f"line {h.line}" if h.line else "--assume", h.text)
        for h in step.hypotheses
    )
    is_prose = getattr(step.entry, "setting", None) is not None
    rows = {
        "did you mean": f"{step.repair} ?" if step.repair else "",
        "if": "; ".join(step.conditions),
        "under": "; ".join(f"{text} ({place})" for place, text in places) if is_prose else "",
        "rests on": ", ".join(step.rests_on),
    }
    return [(heading, text) for heading, text in rows.items() if text]

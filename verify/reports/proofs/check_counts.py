"""How much of a derivation was checked, in the words that the terminal and the page share."""

from collections import Counter

from bounds.checking.results import CheckResult, Step
from bounds.language.derivation import Show
from bounds.language.printing import to_text
from bounds.logic.terms import Relation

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
    rows = sum(len(derivation.skipped_rows) for derivation in result.derivations)
    skipped = f" {rows} {'rows are' if rows > 1 else 'row is'} skipped." if rows else ""
    return f"{total} display{'s' * (total > 1)}: {', '.join(parts)}.{skipped}" if total else ""


def trusted(result: CheckResult) -> list[str]:
    """The givens and library lemmas behind any verdict. That terms have values is said per step."""
    names = {name for step in result.steps for name in step.rests_on}
    return sorted(name for name in names if not name.endswith(" has a value"))


def worth_a_look(result: CheckResult) -> list[Step]:
    """The faults, then the suspects, then the conditional steps."""
    return [step for kind in WORTH_A_LOOK for step in result.steps if label(step) == kind]


def failing(step: Step) -> Relation | None:
    """The comparison that is false, if the step has several."""
    is_chain = isinstance(step.entry, Show) and len(step.entry.claim) > 1
    relation = step.witness.relation if step.witness else None
    return relation if is_chain else None


def hypotheses(step: Step) -> list[tuple[str, list[str]]]:
    """Each place in the prose that gave the step some hypotheses, with those in reading order."""
    setting = getattr(step.entry, "setting", None)
    order = [premise.text for premise in reversed(setting.premises)] if setting else []
    places: dict[str, list[str]] = {}
    for each in step.hypotheses if setting else ():
        file = f"{each.file}, " * (each.file != step.file)
        texts = places.setdefault(f"{file}line {each.line}" if each.line else "--assume", [])
        texts += [each.text] * (each.text not in texts)
        texts.sort(key=lambda text: order.index(text) if text in order else -1)
    return list(places.items())


def grounds(step: Step) -> list[tuple[str, str]]:
    """What is said under a step, beside its reason: each a heading and its text."""
    rows = {
        "it fails in": to_text(relation) if (relation := failing(step)) else "",
        "did you mean": f"{step.repair} ?" if step.repair else "",
        "if": "; ".join(step.conditions),
        "under": "; ".join(f"{', '.join(texts)} ({place})" for place, texts in hypotheses(step)),
        "rests on": ", ".join(step.rests_on),
    }
    return [(heading, text) for heading, text in rows.items() if text]

"""The audit as JSON and in the terminal."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from verify.claims.audit import AuditResult, Entry
from verify.reports.terminal import fields, plain, verdict


def data(result: AuditResult) -> dict[str, object]:
    """The JSON object."""
    claims = [
        {
            "id": entry.claim.id,
            "statement": entry.claim.statement,
            "verdict": entry.finding.verdict,
            "expected": entry.claim.expected,
            "evidence": entry.finding.evidence,
            "rests_on": list(entry.finding.rests_on),
            "witness": dict(entry.finding.witness) if entry.finding.witness else None,
            "correction": entry.claim.correction,
            "learner_test": entry.learner_test
            and {"verdict": entry.learner_test.verdict, "evidence": entry.learner_test.evidence},
            "formal": _formal_data(entry),
        }
        for entry in result.entries
    ]
    return {"claims": claims, "interrupted": result.interrupted}


def _formal_data(entry: Entry) -> dict[str, object] | None:
    formal, compiled = entry.formal, entry.compiled
    if formal is None:
        return None
    return {
        "theorem": formal.theorem,
        "file": formal.file,
        "checked": compiled and compiled.fault is None,
        "axioms": compiled and list(compiled.axioms),
        "fault": compiled and compiled.fault,
    }


def formal_status(entry: Entry) -> str:
    """What Coq said of the claim's theorem."""
    if entry.compiled is None:
        return "Not compiled on this run: see --coq."
    if entry.compiled.fault:
        return f"It fails: {entry.compiled.fault}"
    if entry.compiled.axioms:
        return "Coq accepts it, with no axioms but those of its standard library's real numbers."
    return "Coq accepts it, with no axioms."


def terminal(result: AuditResult) -> RenderableType:
    """Each claim with its grounds, and then the count of verdicts."""
    return Group(*map(_entry, result.entries), _summary(result))


def page(result: AuditResult) -> str:
    """The offline page."""
    from verify.reports.claims import audit_page

    return audit_page.page(result)


def _entry(entry: Entry) -> RenderableType:
    claim, finding = entry.claim, entry.finding
    heading = Text.assemble(plain(claim.id, "bold"), "  ", verdict(finding.verdict))
    if finding.verdict != claim.expected:
        heading.append(f"  (expected: {claim.expected})", "bold red")
    for fault in entry.faults:
        heading.append(f"  (but {fault})", "bold red")
    rows = [("claim", claim.statement), ("evidence", finding.evidence)]
    if finding.witness:
        rows.append(("witness", ", ".join(f"{k} = {v}" for k, v in finding.witness.items())))
    if finding.rests_on:
        rows.append(("rests on", "; ".join(finding.rests_on)))
    if test := entry.learner_test:
        rows.append(("learner", f"{test.verdict}. {test.evidence}"))
    if formal := entry.formal:
        scope = f" ({formal.scope})" if formal.scope else ""
        rows.append(("formal", f"{formal.theorem} in {formal.file}{scope}. {formal_status(entry)}"))
    if claim.correction:
        rows.append(("correct", claim.correction))
    return Group(heading, Padding(fields(rows), (0, 0, 1, 2), expand=False))


def _summary(result: AuditResult) -> Text:
    total = len(result.entries)
    counts = Counter(entry.finding.verdict for entry in result.entries)
    listed = ", ".join(f"{count} {word}" for word, count in counts.most_common())
    unexpected = [entry.claim.id for entry in result.entries if not entry.as_expected]
    if result.interrupted:
        ending = "The audit was interrupted."
    elif unexpected:
        ending = f"Not as expected: {', '.join(unexpected)}."
    else:
        ending = "Every verdict is as expected."
    if compiled := [entry.compiled for entry in result.entries if entry.compiled]:
        accepted = sum(each.fault is None for each in compiled)
        ending += f" Coq accepts {accepted} of {len(compiled)} formal proofs."
    return plain(f"{total} claim{'s' * (total != 1)}: {listed}. {ending}", "bold")

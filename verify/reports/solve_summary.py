"""The best rule for a table, in the terminal."""

from collections.abc import Sequence
from math import ceil

from rich.console import Group, RenderableType

from reductions.rules.outlook import CONFIDENCE
from reductions.rules.rule import rule_text
from reductions.rules.solution import TableSolution
from reductions.tables.cells import listed
from reductions.tables.dataset import Confusion
from verify.reports.optimum import EMPTY_RULE, answer_text, counted, gap_text, standing
from verify.reports.reading import reading_fields
from verify.reports.solve import amount, best_constant
from verify.reports.terminal import fields, plain

Rows = list[tuple[str, RenderableType]]

_MOST_LISTED = 24


def summary(solution: TableSolution) -> RenderableType:
    """The answer, then what to expect on new rows, the details, and how the table was read."""
    parts: list[Sequence[tuple[str, RenderableType]]] = [
        _answer(solution),
        _new_rows(solution),
        _by_size(solution),
        _matrix(solution.confusion),
        _additions(solution),
        [*reading_fields(solution.reading), ("engine", solution.engine)],
    ]
    return fields([row for part in parts if part for row in (("", ""), *part)][1:])


def _answer(solution: TableSolution) -> Rows:
    rows: Rows = []
    cost, confusion = solution.cost, solution.confusion
    if solution.below is not None:
        text = answer_text(solution, solution.below, solution.answer)  # type: ignore[arg-type]
        fewer = f"fewer than {counted(solution.below, 'disagreement')}"
        priced = f"a cost below {solution.below:,}"
        rows.append(("answer", text if cost is None else text.replace(fewer, priced)))
    calls, wrong, price = best_constant(solution)
    constant = f"{wrong:,}" if cost is None else f"a cost of {amount(price)}"
    if _loses_to_no(solution):
        lead = "nothing beats" if solution.optimal else "nothing was found that beats"
        does = f"gets {wrong:,} wrong" if cost is None else f"has {constant}"
        rows.append(
            (
                "result",
                plain(f'{lead} calling every row negative: the constant "no" {does}', "bold"),
            )
        )
    if _accepts_any(solution) or not _loses_to_no(solution):
        rows.append(("rule", _rule(solution)))
    total = sum(confusion)
    share = f" ({solution.disagreements / total:.1%})" if total else ""
    unit = ", by weight" * (
        total != solution.reading.rows or (cost is None and bool(solution.reading.weight))
    )
    if cost is not None:
        rows.append(("cost", amount(cost) + _prices(solution)))
    rows += [
        ("disagreements", f"{solution.disagreements:,} of {total:,}{share}{unit}"),
        ("optimal", _standing(solution)),
    ]
    if among := _among(solution):
        rows.append(("among", among))
    if solution.notes.withheld and solution.disagreements:
        examples = listed(map(str, solution.notes.withheld))
        rows.append(("not offered", f"the likes of {examples}; --conditions all adds them"))
    return [*rows, ("best constant", f"{constant}, by calling every row {calls}")]


def _accepts_any(solution: TableSolution) -> bool:
    return solution.confusion.true_positives + solution.confusion.false_positives > 0


def _loses_to_no(solution: TableSolution) -> bool:
    """Whether calling every row negative beats the rule, or is what the rule comes to."""
    no, yes = solution.notes.constants
    own = solution.disagreements if solution.cost is None else solution.cost
    return no <= yes and (no < own or (no == own and not _accepts_any(solution)))


def _rule(solution: TableSolution) -> RenderableType:
    terms = solution.model.terms
    if len(terms) < 2:
        return plain(EMPTY_RULE if terms == ((),) else rule_text(terms), "bold")
    texts = [rule_text((term,)) for term in terms]
    return Group(*(plain(f"{'or' if j else '  '} {text}", "bold") for j, text in enumerate(texts)))


def _prices(solution: TableSolution) -> str:
    prices = solution.notes.prices
    if prices is None or prices == (1, 1):
        return ", the weight of the wrong rows"
    return (
        f", at {amount(prices[0])} for a missed positive and {amount(prices[1])} for a false alarm"
    )


def _standing(solution: TableSolution) -> str:
    if solution.optimal and _loses_to_no(solution) and _accepts_any(solution):
        return "only among conjunctions, as none of those on offer rejects every row"
    if solution.cost is None and (solution.optimal or solution.max_terms in (None, 1)):
        return standing(solution, solution.answer)  # type: ignore[arg-type]
    if solution.optimal:
        return "yes, no rule costs less"
    why = "interrupted" if solution.interrupted else "no proof in the time"
    why = why if solution.answer is None else "stopped at the answer"
    less = "has fewer" if solution.cost is None else "costs less"
    bound = f"no rule {less} than {amount(solution.lower_bound)}"
    minimized = solution.disagreements if solution.cost is None else solution.cost
    gap = gap_text(minimized, solution.lower_bound)
    return f"not known ({why}); {bound}" + f" (a gap of {gap})" * (solution.answer is None)


def _among(solution: TableSolution) -> str:
    size, terms = solution.max_size, solution.max_terms
    caps = [
        f"at most {counted(n, noun)}"
        for n, noun in ((terms, "term"), (size, "condition"))
        if n is not None
    ]
    chosen = ", as cross-validation chose" * solution.notes.chosen
    return (caps and f"rules of {' of '.join(caps)}{chosen}") or ""


def _new_rows(solution: TableSolution) -> Rows:
    held_out, notes = solution.held_out, solution.notes
    rows: Rows = []
    if held_out is None:
        rows.append(("on new rows", "not measured; add --cv 5 or --test FILE"))
    else:
        low, high = held_out.interval
        how = "on the test table" if held_out.folds is None else f"in {held_out.folds} folds"
        cost = "" if held_out.cost is None else f", at a cost of {amount(held_out.cost)}"
        wrong = f"{held_out.errors:,} of {held_out.rows:,} wrong ({held_out.rate:.1%}) {how}{cost}"
        rows += [
            ("on new rows", plain(wrong, "bold")),
            ("", f"95% interval: {low:.1%} to {high:.1%}"),
        ]
    if notes.likely_overfit:
        conditions = sum(map(len, solution.model.terms))
        advice = "" if notes.chosen else "; try --max-size auto"
        rows.append(
            ("caution", f"{conditions} conditions on so few rows are likely to overfit{advice}")
        )
    if notes.guarantee is not None:
        percent = ceil(1000 * notes.guarantee) / 10
        promise = (
            f"at most {percent:g}% wrong, with {CONFIDENCE:.0%} confidence, if these rows and the "
            "new ones are independent draws from one source"
        )
        rows.append(("guarantee", promise if percent < 100 else "none, with so few rows"))
    return rows


def _by_size(solution: TableSolution) -> Rows:
    if not solution.by_size:
        return []
    style = ".1%" if solution.cost is None else ".3g"
    with_terms = solution.max_terms is not None
    source = "test" if solution.notes.folds is None else "held out"
    lines = [f"{'terms  ' * with_terms}size  training  {source:>8}"]
    for row in solution.by_size:
        own = (row.terms, row.max_size) == (solution.max_terms, solution.max_size)
        size = "any" if row.max_size is None else row.max_size
        rates = f"{row.training:>8{style}}  {row.held_out:>8{style}}"
        lines.append(
            f"{f'{row.terms!s:>5}  ' * with_terms}{size:>4}  {rates}{'  <- this rule' * own}"
        )
    title = "error by size" if solution.cost is None else "cost a row"
    return [(title * (j == 0), line) for j, line in enumerate(lines)]


def _matrix(confusion: Confusion) -> Rows:
    width = max(len("rule accepts"), len(f"{max(confusion):,}"))
    rows = [
        ("", "rule accepts", "rule rejects"),
        ("positive rows", f"{confusion.true_positives:,}", f"{confusion.false_negatives:,}"),
        ("negative rows", f"{confusion.false_positives:,}", f"{confusion.true_negatives:,}"),
    ]
    return [(name, f"{accepts:>{width}}  {rejects:>{width}}") for name, accepts, rejects in rows]


def _additions(solution: TableSolution) -> Rows:
    """What dropping each condition would add to the count or the cost."""
    terms = zip(solution.model.terms, solution.notes.additions, strict=True)
    pairs = [
        (f"+{amount(more)}", str(each))
        for term, its in terms
        for each, more in zip(term, its, strict=True)
    ]
    if not pairs or not _accepts_any(solution):
        return []
    unit = "wrong" if solution.cost is None else "cost"
    width = max(len(more) for more, _ in pairs)
    lines = [f"{more:>{width}} {unit} without {name}" for more, name in pairs[:_MOST_LISTED]]
    lines += [f"and {len(pairs) - _MOST_LISTED:,} more"] * (len(pairs) > _MOST_LISTED)
    return [("conditions" * (j == 0), line) for j, line in enumerate(lines)]

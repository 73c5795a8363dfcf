"""The best rule for a table, in the terminal.

The lines are laid out here and not by Rich, which takes longer to load than a small solve takes.
"""

import re
import textwrap
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from reductions.rules.outlook import CONFIDENCE
from reductions.rules.rule import rule_text
from reductions.rules.solution import TableSolution
from reductions.tables.cells import listed
from reductions.tables.dataset import Confusion
from verify.reports.escaping import printable
from verify.reports.rules.optimum import EMPTY_RULE, counted, gap_text
from verify.reports.rules.reading import reading_fields
from verify.reports.rules.solve import amount, best_constant

_MOST_LISTED = 24
_DIM, _BOLD = "\x1b[2m{}\x1b[0m", "\x1b[1m{}\x1b[0m"


class _Row(NamedTuple):
    name: str
    value: str
    bold: bool = False


def summary(solution: TableSolution, width: int) -> str:
    """The answer, what to expect on new rows, the details, and how the table was read."""
    parts = [
        _answer(solution),
        _new_rows(solution),
        _by_size(solution),
        _matrix(solution.confusion),
        _additions(solution),
        [_Row(*pair) for pair in (*reading_fields(solution.reading), ("engine", solution.engine))],
    ]
    margin = 2 + max(len(row.name) for part in parts for row in part)
    blocks = ([line for row in part for line in _lines(row, margin, width)] for part in parts)
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _lines(row: _Row, margin: int, width: int) -> list[str]:
    text = printable(row.value)
    room = max(width - margin, 10) // (1 + any(east_asian_width(c) in "WF" for c in text))
    lines = [text] if len(text) <= room else _wrapped(text, room)
    names = [_DIM.format(row.name.ljust(margin)), *[" " * margin] * len(lines)]
    style = _BOLD if row.bold else "{}"
    return [name + style.format(line) for name, line in zip(names, lines, strict=False)]


def _wrapped(text: str, room: int) -> list[str]:
    """A comparison stays on one line. Printable text has no NUL, so that can tie its words."""
    tied = re.sub(r" ([<>!]?=) ", "\0\\1\0", text)
    return [line.replace("\0", " ") for line in textwrap.wrap(tied, room, break_on_hyphens=False)]


def _titled(name: str, lines: list[str], bold: bool = False) -> list[_Row]:
    return [_Row("" if j else name, line, bold) for j, line in enumerate(lines)]


def _answer(solution: TableSolution) -> list[_Row]:
    rows = [] if solution.below is None else [_Row("answer", _below(solution, solution.below))]
    cost, reading, total = solution.cost, solution.reading, sum(solution.confusion)
    calls, wrong, price = best_constant(solution)
    constant = f"{wrong:,}" if cost is None else f"a cost of {amount(price)}"
    if _loses_to_no(solution):
        lead = "nothing beats" if solution.optimal else "nothing was found that beats"
        does = f"gets {wrong:,} wrong" if cost is None else f"has {constant}"
        text = f'{lead} calling every row negative: the constant "no" {does}'
        rows.append(_Row("result", text, bold=True))
    if _accepts_any(solution) or not _loses_to_no(solution):
        rows += _titled("rule", _rule(solution), bold=True)
    if cost is not None:
        rows.append(_Row("cost", f"{amount(cost)}, {_prices(solution)}"))
    share = f" ({solution.disagreements / total:.1%})" if total else ""
    weighed = reading.weight is not None and (cost is None or total != reading.rows)
    count = f"{solution.disagreements:,} of {total:,}{share}{', by weight' * weighed}"
    rows += [_Row("disagreements", count), _Row("optimal", _standing(solution)), *_among(solution)]
    if solution.notes.withheld and solution.disagreements:
        examples = listed(map(str, solution.notes.withheld))
        rows.append(_Row("not offered", f"--conditions all adds the likes of {examples}"))
    return [*rows, _Row("best constant", f"{constant}, by calling every row {calls}")]


def _below(solution: TableSolution, below: int) -> str:
    less = f"fewer than {counted(below, 'disagreement')}"
    less = less if solution.cost is None else f"a cost below {below:,}"
    if solution.answer is None:
        return f"undecided ({_stop(solution)}) whether a rule has {less}"
    return f"yes, this rule has {less}" if solution.answer else f"no, no rule has {less}"


def _stop(solution: TableSolution) -> str:
    if solution.interrupted:
        return "interrupted"
    return "out of time" if solution.max_terms in (None, 1) else "no proof was within reach"


def _accepts_any(solution: TableSolution) -> bool:
    return solution.confusion.true_positives + solution.confusion.false_positives > 0


def _loses_to_no(solution: TableSolution) -> bool:
    """Whether calling every row negative beats the rule, or is what the rule comes to."""
    (no, yes), own = solution.notes.constants, solution.minimized
    return no <= yes and (no < own or (no == own and not _accepts_any(solution)))


def _rule(solution: TableSolution) -> list[str]:
    terms = solution.model.terms
    if len(terms) < 2:
        return [EMPTY_RULE if terms == ((),) else rule_text(terms)]
    return [f"{'or' if j else '  '} {rule_text((term,))}" for j, term in enumerate(terms)]


def _prices(solution: TableSolution) -> str:
    prices = solution.notes.prices
    if prices is None or prices[0] == prices[1] == 1:
        return "the weight of the wrong rows"
    return f"at {amount(prices[0])} for a missed positive and {amount(prices[1])} for a false alarm"


def _standing(solution: TableSolution) -> str:
    if solution.optimal and _loses_to_no(solution) and _accepts_any(solution):
        return "only among the conjunctions on offer, none of which rejects every row"
    better = "no rule has fewer" if solution.cost is None else "no rule costs less"
    if solution.optimal:
        return f"yes, {better}"
    bound = f"{better} than {amount(solution.lower_bound)}"
    if solution.answer is not None:
        return f"not known (stopped at the answer); {bound}"
    gap = gap_text(solution.minimized, solution.lower_bound)
    return f"not known ({_stop(solution)}); {bound} (a gap of {gap})"


def _among(solution: TableSolution) -> list[_Row]:
    limits = ((solution.max_terms, "term"), (solution.max_size, "condition"))
    caps = [f"at most {counted(cap, noun)}" for cap, noun in limits if cap is not None]
    chosen = ", as cross-validation chose" * solution.notes.chosen
    return [_Row("among", f"rules of {' of '.join(caps)}{chosen}")] if caps else []


def _new_rows(solution: TableSolution) -> list[_Row]:
    held_out, notes = solution.held_out, solution.notes
    rows = [_Row("on new rows", "not measured; add --cv 5 or --test FILE")]
    if held_out is not None:
        low, high = held_out.interval
        how = "on the test table" if held_out.folds is None else f"in {held_out.folds} folds"
        cost = "" if held_out.cost is None else f", at a cost of {amount(held_out.cost)}"
        wrong = f"{held_out.errors:,} of {held_out.rows:,} wrong ({held_out.rate:.1%}) {how}{cost}"
        interval = f"95% interval: {low:.1%} to {high:.1%}"
        rows = [_Row("on new rows", wrong, bold=True), _Row("", interval)]
    if notes.likely_overfit:
        conditions = sum(map(len, solution.model.terms))
        text = f"{conditions} conditions on so few rows are likely to overfit"
        rows.append(_Row("caution", f"{text}; try --max-size auto"))
    if notes.guarantee is not None:
        percent = ceil(1000 * notes.guarantee) / 10
        promise = (
            f"at most {percent:g}% wrong, with {CONFIDENCE:.0%} confidence, if these rows and the "
            "new ones are independent draws from one source"
        )
        rows.append(_Row("guarantee", promise if percent < 100 else "none, with so few rows"))
    return rows


def _by_size(solution: TableSolution) -> list[_Row]:
    if not solution.by_size:
        return []
    style = ".1%" if solution.cost is None else ".3g"
    source = "test" if solution.notes.folds is None else "held out"
    cells = [("terms", "size", "training", source, "")]
    for terms, size, training, held_out in solution.by_size:
        mark = "  <- this rule" * ((terms, size) == (solution.max_terms, solution.max_size))
        rates = format(training, style), format(held_out, style)
        cells.append((str(terms), "any" if size is None else str(size), *rates, mark))
    form = "{0:>5}  " * (solution.max_terms is not None) + "{1:>4}  {2:>8}  {3:>8}{4}"
    title = "error by size" if solution.cost is None else "cost a row"
    return _titled(title, [form.format(*row) for row in cells])


def _matrix(confusion: Confusion) -> list[_Row]:
    width = max(len("rule accepts"), len(f"{max(confusion):,}"))
    rows = [
        ("", "rule accepts", "rule rejects"),
        ("positive rows", f"{confusion.true_positives:,}", f"{confusion.false_negatives:,}"),
        ("negative rows", f"{confusion.false_positives:,}", f"{confusion.true_negatives:,}"),
    ]
    return [_Row(name, f"{yes:>{width}}  {no:>{width}}") for name, yes, no in rows]


def _additions(solution: TableSolution) -> list[_Row]:
    """What dropping each condition would add to the count or the cost."""
    names = [str(condition) for term in solution.model.terms for condition in term]
    amounts = [f"+{amount(more)}" for term in solution.notes.additions for more in term]
    width, unit = max(map(len, amounts), default=0), "wrong" if solution.cost is None else "cost"
    pairs = zip(amounts, names, strict=True) if _accepts_any(solution) else ()
    lines = [f"{more:>{width}} {unit} without {name}" for more, name in pairs]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"and {len(lines) - _MOST_LISTED:,} more"]
    return _titled("conditions", lines)

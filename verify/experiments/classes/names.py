"""The class that a name such as `thresholds:64` stands for."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from bounds.sizes.catalogue.parameters import setting
from verify.errors import RequestError
from verify.experiments.classes.boolean import Cnf, Monomials
from verify.experiments.classes.finite import MAX_CELLS, Table, two_rules
from verify.experiments.classes.geometric import Line, Rectangles
from verify.experiments.classes.sphere import Sphere
from verify.experiments.classes.table_file import read_table
from verify.experiments.task import ConceptClass


@dataclass(frozen=True)
class _Family:
    form: str
    build: Callable[..., ConceptClass]
    least: int
    most: int


def _two_rules(eps: Fraction | None) -> Table:
    if eps is None:
        raise RequestError("two-rules changes with eps; a fixed class would work, as thresholds:64")
    setting({"eps": eps})
    if eps.denominator > 2**53:
        raise RequestError("eps has too many digits for two-rules; 15 would work")
    return two_rules(eps)


def _cnf(variables: int, width: int) -> Cnf:
    formulas = Cnf(variables, min(width, variables))
    if formulas.clause_count << variables > MAX_CELLS:
        raise RequestError(
            f"cnf:{variables}:{width} has {formulas.clause_count:,} clauses on 2^{variables} "
            f"points; at most {MAX_CELLS:,} clauses times points would work, as in cnf:14:2"
        )
    return formulas


_FAMILIES = {
    "thresholds": _Family("thresholds:N", Line, 1, 2**20),
    "intervals": _Family("intervals:N", lambda length: Rectangles(1, length), 1, 1500),
    "rectangles": _Family("rectangles:G", lambda side: Rectangles(side, side), 1, 45),
    "monomials": _Family("monomials:n", Monomials, 1, 60),
    "cnf": _Family("cnf:n:k", _cnf, 1, 18),
    "sphere": _Family("sphere:d", Sphere, 2, 100),
}


def class_named(
    name: str, eps: Fraction | None, warn: Callable[[str], None] = warnings.warn
) -> ConceptClass:
    """A built-in class, or else the table in the file of that name."""
    head, *sizes = (part.strip() for part in name.lower().split(":"))
    if head == "two-rules" and not sizes:
        return _two_rules(eps)
    if name == "-" or Path(name).exists():
        return read_table(name, warn)
    if head not in _FAMILIES:
        forms = ", ".join(family.form for family in _FAMILIES.values())
        raise RequestError(
            f"{name!r} is neither a class nor a file; "
            f"two-rules, {forms} or a 0/1 table of rules by points would work"
        )
    family = _FAMILIES[head]
    letters = family.form.split(":")[1:]
    numbers = [_whole(size) for size in sizes]
    if len(numbers) != len(letters) or not all(family.least <= n <= family.most for n in numbers):
        raise RequestError(
            f"there is no class {name!r}; {family.form} would work, "
            f"with {' and '.join(letters)} from {family.least} to {family.most:,}"
        )
    return family.build(*numbers)


def _whole(text: str) -> int:
    """The number written as `1024` or `2^10`, or else 0, which no family takes."""
    match = re.fullmatch(r"(\d{1,12})(?:\^(\d{1,2}))?", text, re.ASCII)
    return int(int(match[1]) ** int(match[2] or 1)) if match else 0

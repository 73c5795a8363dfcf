"""Writes a finite model out, so that a reader can check a counterexample by hand."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from bounds.kernel.syntax import is_random
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE, as_universal, conjuncts
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import INFINITY, MINUS_INFINITY, Expr, Number, Relation, Variable, children
from bounds.numeric.evaluate import NoValue, Unknown
from bounds.numeric.models import Evaluator
from bounds.numeric.models.arrays import Array, Quantity, entries
from bounds.numeric.models.model import SHARED, SIZE, WEIGHT, Cell, Definition, Model, Name
from bounds.numeric.models.scalars import tree
from bounds.numeric.models.terms import Indices
from bounds.prover.judgement import Witness
from bounds.prover.witnesses import side_values
from bounds.refute.models.definitions import letters
from bounds.refute.models.families import COEFFICIENT


def model_witness(
    model: Model, claim: Expr, hypotheses: Sequence[Expr], hidden: Mapping[Expr, Variable]
) -> Witness:
    """The values that the claim and the hypotheses read. `hidden` terms have letters there."""
    evaluator = Evaluator(model)
    evaluator.surely(claim, {})
    last = evaluator.last if _is_a_comparison(claim) else None
    for hypothesis in hypotheses:
        evaluator.surely(hypothesis, {})
    writer = _Writer(evaluator, {letter.name: to_text(term) for term, letter in hidden.items()})
    point, tables, laws = writer.point(), dict(writer.tables()), dict(writer.laws())
    if last is None or not {INFINITY, MINUS_INFINITY}.isdisjoint(children(last.relation)):
        return Witness(point, tables=tables, laws=laws)
    tables |= {index.name: _text(x) for index, x in last.indices.items()}
    evaluator.outcome = last.outcome
    left, right = (
        evaluator.value(side, last.indices) for side in (last.relation.left, last.relation.right)
    )
    if isinstance(left, Array) or isinstance(right, Array):
        sides = _text(left), _text(right)
    else:
        sides = side_values(Relation(last.relation.op, tree(left), tree(right)), evaluator.balls)
    return Witness(point, last.relation, *sides, tables=tables, laws=laws)


def _is_a_comparison(claim: Expr) -> bool:
    """Whether the claim fails by the last comparison that is made."""
    body = as_universal(claim).body
    if body != claim:
        return _is_a_comparison(body)
    if (parts := list(conjuncts(claim)))[1:]:
        return all(map(_is_a_comparison, parts))
    return isinstance(claim, Relation) and Sort.EVENT not in map(sort_of, children(claim))


class _Writer:
    def __init__(self, evaluator: Evaluator, spellings: Mapping[str, str]) -> None:
        self.evaluator, self.model, self.spellings = evaluator, evaluator.model, spellings
        self.cells: defaultdict[tuple[Name, tuple[Hashable, ...]], list[Cell]] = defaultdict(list)
        for cell in sorted(evaluator.read, key=_order):
            if cell.name.letter != WEIGHT and COEFFICIENT not in cell.name.letter:
                self.cells[cell.name, cell.args].append(cell)
        self.defined = dict(evaluator.defined)

    def point(self) -> dict[str, Expr]:
        """The letters that are plain numbers."""
        found: dict[str, Expr] = {
            self._name(name, ()): Number(self.model.cells[cell])
            for (name, args), (cell, *_) in self.cells.items()
            if not args and cell.outcome is None and cell.sort.is_number
        }
        for (name, args), x in self.defined.items():
            is_plain = not args and name.letter not in (SIZE.name, LOG_BASE.name)
            if is_plain and isinstance(x, Fraction) and self._is_fixed(name):
                found[self._name(name, ())] = Number(x)
        return dict(sorted(found.items()))

    def tables(self) -> Iterator[tuple[str, str]]:
        """Vectors, sets, the entries of sequences and tables, and the formulas of functions."""
        for (name, args), cells in self.cells.items():
            if cells[0].outcome is None and (args or not cells[0].sort.is_number):
                yield self._name(name, args), self._entry(cells[0])
        for (name, args), x in self.defined.items():
            own = self.model.definitions[name]
            is_listed = all(p.name[0] == "#" for each in own for p in each.parameters)
            if args and is_listed and not any(is_random(each.body) for each in own):
                yield self._name(name, args), _text(x)
        for name in dict.fromkeys(name for name, _ in self.defined):
            *stated, last = self.model.definitions[name]
            is_given = any(not each.guards for each in stated)  # so that the last is never used
            if not is_given and any(COEFFICIENT in letter for letter in letters(last.body)):
                yield from self._formula(name, last)

    def laws(self) -> Iterator[tuple[str, str]]:
        """The random terms: each by itself if they are independent, and else all together."""
        random = [cells[0] for cells in self.cells.values() if cells[0].outcome is not None]
        for group in [[cell] for cell in random] if self.model.independent else [random]:
            if not group:
                return
            source = (group[0].name, ()) if self.model.independent else SHARED
            law: defaultdict[str, Fraction] = defaultdict(Fraction)
            for outcome, chance in enumerate(self.evaluator.chances(source)):
                law[_listed([self._entry(c._replace(outcome=outcome)) for c in group])] += chance
            names = _listed([self._name(cell.name, cell.args) for cell in group])
            is_one_of_many = len(random) > 1 or len(group[0].args) < len(group[0].name.subscripts)
            apart = ", independently" * (self.model.independent and is_one_of_many and len(law) > 1)
            yield names, _worded(law) + apart

    def _is_fixed(self, name: Name) -> bool:
        fresh = Evaluator(self.model)
        with suppress(NoValue, Unknown):
            return (
                len({x for _, x in fresh.law(lambda: fresh.value(Variable(name.letter), {}))}) == 1
            )
        return False

    def _formula(self, name: Name, definition: Definition) -> Iterator[tuple[str, str]]:
        size = range(1, self.model.dimension + 1)
        at: Indices = {
            x: Array.column(Variable(f"{x.name}[{i}]") for i in size)
            if x.sort is Sort.VECTOR
            else x
            for x in definition.parameters
        }
        head = self._name(name, definition.parameters)
        match definition.body:
            case Relation(op, left, _):
                yield head, f"({_text(self.evaluator.value(left, at))} {op} 0)"
            case body:
                yield head, _text(self.evaluator.value(body, at))

    def _entry(self, cell: Cell) -> str:
        if cell.sort is Sort.FUNCTION:
            return f"{{{', '.join(str(k + 1) for k in range(self.model.length))}}}"
        if cell.sort is Sort.EVENT:
            return "true" if self.model.read(cell) else "false"
        size = range(self.model.dimension)

        def row(*start: int) -> str:
            cells = (cell._replace(place=(*start, j)) for j in size)
            return f"({', '.join(str(self.model.read(each)) for each in cells)})"

        if cell.sort is Sort.MATRIX:
            return f"({', '.join(map(row, size))})"
        return row() if cell.sort is Sort.VECTOR else str(self.model.read(cell))

    def _name(self, name: Name, args: Sequence[object]) -> str:
        texts = [_text(x) for x in args]  # type: ignore[arg-type]
        if len(args) < len(name.subscripts):  # all the terms have one law
            texts = [*"ijklmn"[: len(name.subscripts)]]
        elif name in self.model.endless:
            first, last = str(self.model.first), str(self.model.length)
            ends = {first: f"{first} or less", last: f"{last} or more" if first != last else "any"}
            pairs = zip(texts, name.subscripts, strict=True)
            texts = [ends.get(text, text) if is_index else text for text, is_index in pairs]
        written = self.spellings.get(name.letter, name.letter)
        if name.letter in self.spellings and args:
            return f"{written} at {', '.join(texts)}"
        for is_index, count in name.brackets:
            inside, texts = ", ".join(texts[:count]), texts[count:]
            written += f"[{inside}]" if is_index else f"({inside})"
        return written


def _order(cell: Cell) -> tuple[Name, list[Fraction]]:
    return cell.name, [x for x in cell.args if isinstance(x, Fraction)]


def _text(x: Quantity) -> str:
    if not isinstance(x, Array):
        return str(x) if isinstance(x, Fraction) else to_text(x).replace("+ -", "- ")
    if x.shape == "matrix":
        return f"({', '.join(_text(Array.column(row)) for row in x.rows)})"
    return f"({', '.join(map(_text, entries(x)))})"


def _listed(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def _worded(law: Mapping[str, Fraction]) -> str:
    *others, last = values = sorted(law)
    if not others:
        return f"always {last}"
    if len(set(law.values())) == 1:
        return f"{', '.join(others)} or {last}, each with probability {law[last]}"
    return ", or ".join(f"{value} with probability {law[value]}" for value in values)

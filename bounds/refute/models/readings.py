"""Makes a step fit for finite models, in the way that is kindest to its author.

A text leaves some ties unsaid: that `x_bar` is the mean of the `x[i]`, or that `d` is the length of
its vectors. A counterexample that broke them would be a false alarm, so they become hypotheses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bounds.logic.binders import limits_of
from bounds.logic.formulas import INTEGERS, as_universal, conjuncts
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import MOMENTS, SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    fresh_variable,
    is_opaque,
    map_children,
    number,
    substitute,
    subterms,
)
from bounds.numeric.models import BINDERS_KNOWN, CALLS_KNOWN
from bounds.numeric.models.binders import is_counter
from bounds.numeric.models.model import SIZE, Name, arguments, root
from bounds.refute.models.definitions import letters, uses
from bounds.refute.models.families import HIDDEN

_ARRAYS = (Sort.VECTOR, Sort.MATRIX)
_TRUE = Relation("=", number(0), number(0))
_EVERYWHERE = ("n", "n_cal", "normal", "laplace", "lap")
_TWO_VALUED = ("bernoulli", "bern", "ber", "rademacher", "rad")
_DIMENSIONS = ("d", "k", "m", "n", "p", "D", "K", "N")
_UNSIGNED = ("delta", "eta", "p", "q", "n")  # also with an index
_RANKS = (
    Sort.REAL,
    Sort.INTEGER,
    Sort.ELEMENT,
    Sort.EVENT,
    Sort.VECTOR,
    Sort.MATRIX,
    Sort.FUNCTION,
)


class Reading:
    """One reading of a step. `hidden` has the terms that it takes as unknown letters."""

    def __init__(self, facts: Sequence[Expr], claim: Expr, *, in_prose: bool) -> None:
        formulas = [*facts, claim]
        self.hidden: dict[Expr, Variable] = {}
        parts = [part for formula in formulas for part in subterms(formula)]
        self._subscripts = {_subscript(p) for p in parts if _is_average(p)} - {None}
        self._bold = {
            use.name.replace("_bf", ""): use
            for use in free_variables(*formulas)
            if "_bf" in use.name and use.sort is Sort.VECTOR
        }
        binders = [p for p in parts if isinstance(p, Binder) and p.kind not in ("forall", "exists")]
        ranges = (c for binder in binders for c in binder.where if isinstance(c, Call))
        self._finite = {c.args[1] for c in ranges if c.function == "member"}
        self._functions = {head.name: head for head, _ in _functions(*formulas)}
        self._stated_for = set(
            _functions(*(f for f in conjuncts(*facts) if as_universal(f).indices))
        )
        self._takes_vectors = dict(_functions(claim))
        calls = [part for part in parts if isinstance(part, Call)]
        sets = {c.args[1] for c in calls if c.function == "member"}
        self._finite |= sets & {c.args[0] for c in calls if c.function == "abs"}
        equations = (f for formula in formulas for f in _relations(formula))
        self._equated = sets & {side for f in equations for side in children(f)}
        calls *= in_prose  # a declared law is met exactly, or not at all
        self._listed = {root(c.args[0]) for c in calls if c.function == "member"}
        drawn = (c.args for c in calls if c.function == "sim" and not has_average(claim))
        self._anywhere = letters(*(root(x) for x, law in drawn if _law_name(law) in _EVERYWHERE))
        # The formulas of a document may give one letter different sorts.
        bare = [use for f in formulas for use in uses(f) if isinstance(use, Variable)]
        sorts = {v.name: v.sort for v in sorted(bare, key=lambda v: _RANKS.index(v.sort))}
        for formula in formulas:  # a capital letter is often guessed to be a matrix
            match formula:
                case Relation("=", Variable(name, Sort.MATRIX), term) if sort_of(term).is_number:
                    sorts[name] = Sort.REAL if free_variables(term) else sorts[name]
        random = {v.name for v in free_variables(*formulas) if v.random}
        self._same: dict[Variable, Expr] = {
            v: replace(v, sort=sorts[v.name] if v in bare else v.sort, random=v.name in random)
            for v in free_variables(*formulas)
        }

    def of(self, formula: Expr) -> Expr:
        """The formula as the evaluator takes it."""
        return self._read(substitute(formula, self._same), ())

    def of_fact(self, fact: Expr) -> Expr:
        """The same for a hypothesis, or a truth if it can say nothing against the step."""
        if isinstance(fact, Call) and fact.function == "and":
            return Call("and", tuple(map(self.of_fact, fact.args)))
        if self._is_idle(fact):
            return _TRUE
        indices, guards, body = as_universal(read := self.of(fact))
        is_empty = (
            indices and isinstance(body, Relation) and body == Relation("=", body.left, body.left)
        )
        is_constant = not guards and free_variables(body).isdisjoint(indices)
        return _TRUE if is_empty else body if is_constant else read

    def _is_idle(self, fact: Expr) -> bool:
        """It gives a law that rules out no value, or is stated for another kind of argument."""
        laws = (
            t for t in subterms(fact) if isinstance(t, Call) and t.function in (*MOMENTS, "sim")
        )
        is_naming = isinstance(fact, Relation) and isinstance(fact.left, Variable)
        if not is_naming and any(letters(law.args[0]) & self._anywhere for law in laws):
            return True
        own = dict(_functions(fact)) if as_universal(fact).indices else {}
        twofold = (f for f in own if {(f, True), (f, False)} <= self._stated_for)
        return any(self._takes_vectors.get(f, own[f]) != own[f] for f in twofold)

    def is_loose(self, *read: Expr) -> bool:
        """Whether these hold a letter that stands for what is not understood."""
        return not free_variables(*read).isdisjoint(self.hidden.values())

    def _read(self, node: Expr, bound: tuple[Variable, ...]) -> Expr:
        match node:
            case Call("member", (_, space)) if space in self._equated:
                return self._hide(node, bound)
            case Call(function, args) if self._subscripts == {_subscript(node)} and Name.of(
                args[-1]
            ):
                node = Call(function, args[:-1])
            case Binder(term, index, kind=kind, where=(where,)) if is_opaque(where):
                if index.integer and not limits_of(node):
                    node = bind(kind, term, index, number(1), SIZE)
            case Call("norm", (v,)) | Call("norm", (v, Variable("star"))):
                node = Call("norm", (v, number(2)))  # it is its own dual
            case Apply(Variable(name), (point,), False) if (
                name[:-1] in self._functions and name[-1] == "'"
            ):
                x = fresh_variable(Variable("x"), point)
                node = bind("diff", Apply(self._functions[name[:-1]], (x,)), x, upper=point)
            case Call("abs" | "height", (Variable() as x,)) if x in self._finite or _is_a_length(
                node
            ):
                return SIZE
            case Call("member", (_, space)) if space not in self._finite and _is_any_set(space):
                return _TRUE  # so that what is said of all its members is said of everything
            case Call("sim", (x, law)) if _law_name(law) in _TWO_VALUED and root(x) in self._listed:
                return _TRUE  # the reader has spelt it out
            case Apply(Call("grad", (function,)), (argument,)) if Name.of(function):
                return replace(node, args=(self._read(argument, bound),))
            case Apply():
                node = self._entry(
                    replace(node, args=tuple(self._token(x, bound) for x in node.args))
                )
        if not _is_known(node):
            return self._hide(node, bound)
        if isinstance(node, Binder):
            bound += (node.index,)
        return map_children(node, lambda child: self._read(child, bound))

    def _token(self, argument: Expr, bound: tuple[Variable, ...]) -> Expr:
        """A function or a set, where it is an argument, is no more than its name."""
        if isinstance(argument, Variable) and argument.sort is Sort.FUNCTION:
            return replace(argument, sort=Sort.ELEMENT)
        is_set = isinstance(argument, Call) and sort_of(argument) is Sort.ELEMENT
        return self._hide(argument, bound) if is_set else argument

    def _entry(self, node: Apply) -> Apply:
        """`x[i]` as an entry of the bold x, if there is one."""
        match node:
            case Apply(Variable(name), (index,), True) if name in self._bold:
                return Apply(self._bold[name], (index,), True, node.sort)
            case Apply(Apply(Variable(name), (index,), True), args, False) if name in self._bold:
                return Apply(Apply(self._bold[name], args, False, Sort.VECTOR), (index,), True)
        return node

    def _hide(self, node: Expr, bound: tuple[Variable, ...]) -> Expr:
        indices = tuple(index for index in bound if index in free_variables(node))
        sort = sort_of(node) if sort_of(node) is not Sort.FUNCTION else Sort.REAL
        name = Variable(f"{HIDDEN}{len(self.hidden)}", Sort.FUNCTION if indices else sort)
        name = self.hidden.setdefault(node, name)
        if not indices or name.sort is not Sort.FUNCTION:
            return name
        return Apply(name, indices, all(index.integer for index in indices), sort)


def _is_a_length(node: Call) -> bool:
    return node.function == "height" and sort_of(node.args[0]) is Sort.VECTOR


def in_one_dimension(node: Expr) -> Expr:
    """The term with numbers for its vectors and matrices."""
    node = map_children(node, in_one_dimension)
    if isinstance(node, Binder) and node.index.sort in _ARRAYS:
        return replace(node, index=replace(node.index, sort=Sort.REAL))
    if isinstance(node, Variable | Apply) and node.sort in _ARRAYS:
        return replace(node, sort=Sort.REAL)
    return node.args[0] if isinstance(node, Call) and node.function == "transpose" else node


def has_average(*formulas: Expr) -> bool:
    """Whether a probability, an expectation or the like stands in them."""
    return any(_is_average(part) for formula in formulas for part in subterms(formula))


def unsaid(formulas: Sequence[Expr], *, in_prose: bool) -> Iterator[Expr]:
    """The ties that go without saying."""
    used = [use for formula in formulas for use in uses(formula)]
    sums = [p for formula in formulas for p in subterms(formula) if isinstance(p, Binder)]
    counted = [s for s in sums if s.lower == number(1) and isinstance(s.upper, Variable)]
    lengths = {s.upper for s in counted if _runs_over_entries(s) or SIZE in used}
    if in_prose and any(use.sort in _ARRAYS for use in used):
        numbers = (use for use in used if isinstance(use, Variable) and use.sort.is_number)
        lengths |= {use for use in numbers if use.name in _DIMENSIONS and use.name != "p"}
    yield from (Relation("=", n, SIZE) for n in sorted(lengths - {SIZE}, key=repr))
    if not in_prose:
        return
    free = free_variables(*formulas)
    for use in dict.fromkeys(use for use in used if isinstance(use, Apply) and use.indexed):
        is_amount = use.sort.is_number and getattr(use.head, "name", "") in _UNSIGNED
        yield from [Relation(">=", use, number(0))] * (is_amount and free_variables(use) <= free)
    defined = {f.left for f in formulas if isinstance(f, Relation) and f.op == "="}
    for mean in dict.fromkeys(use for use in used if use not in defined):
        if isinstance(mean, Variable) and mean.name.endswith("_bar"):
            for over in counted:
                name = Name(mean.name.removesuffix("_bar"), ((True, 1),))
                own = (use for use in uses(over.term) if Name.of(use) == name)
                if term := next((use for use in own if arguments(use) == (over.index,)), None):
                    total = Sum(term, over.index, over.lower, over.upper)
                    yield Relation("=", mean, Binary("/", total, over.upper))
                    break


def _runs_over_entries(node: Binder) -> bool:
    return any(
        isinstance(part, Apply)
        and part.indexed
        and part.sort.is_number
        and sort_of(part.head) in _ARRAYS
        and node.index in part.args
        for part in subterms(node.term)
    )


def _functions(*formulas: Expr) -> Iterator[tuple[Variable, bool]]:
    """Each function of one argument, and whether that is a vector, wherever it is used."""
    for part in (part for formula in formulas for part in subterms(formula)):
        match part:
            case Apply(Variable() as f, (x,), False) | Apply(
                Call("grad", (Variable() as f,)), (x,)
            ):
                yield f, sort_of(x) is Sort.VECTOR


def _relations(node: Expr) -> Iterator[Relation]:
    if isinstance(node, Relation):
        yield node
    for child in children(node):
        yield from _relations(child)


def _law_name(law: Expr) -> str:
    name = Name.of(law)
    return name.letter.lower() if name else ""


def _is_any_set(node: Expr) -> bool:
    """Whether the set may be the whole space."""
    match node:
        case Variable(name):
            return name == "R_bb" or not name.endswith("_bb")
        case Apply(Variable(name)):
            return name == "dom"
        case Binary("^", base):
            return isinstance(base, Variable) and base.name == "R_bb"
    return False


def _is_average(node: Expr) -> bool:
    return isinstance(node, Call) and node.function in MOMENTS


def _subscript(node: Expr) -> Expr | None:
    if isinstance(node, Call) and _is_average(node):
        return node.args[-1] if len(node.args) == 2 + (node.function == "Cov") else None
    return None


def _is_known(node: Expr) -> bool:
    match node:
        case Call("member", (element, collection)):
            is_named = isinstance(collection, Variable) and not collection.name.endswith("_bb")
            is_listed = isinstance(collection, Call) and collection.function == "set"
            return collection == INTEGERS or (
                (is_named or is_listed) and sort_of(element) not in _ARRAYS
            )
        case Call(function):
            is_known = function in CALLS_KNOWN or SYMBOLS[function].value is not None
            return is_known and not _subscript(node)
        case Binder(kind="sum" | "prod" | "sup" | "inf" | "maximum" | "minimum", where=where):
            is_listed = any(isinstance(c, Call) and c.function == "member" for c in where)
            is_known = is_listed or (is_counter(node) and bool(where or limits_of(node)))
            return is_known and all(map(_is_known, where))
        case Binder(kind="integral"):
            return bool(limits_of(node)) and not node.where
        case Binder(kind=kind):
            return kind in BINDERS_KNOWN
        case Apply():
            is_given = any(isinstance(a, Call) and a.function == "given" for a in arguments(node))
            is_formula = any(isinstance(part, Relation) for part in children(node))
            is_entry = node.indexed and sort_of(node.head) in _ARRAYS
            is_named = Name.of(node) is not None and not any(
                n[0] == '"' for n in letters(root(node))
            )
            return (is_named or is_entry) and not (is_given or is_formula)
    return True

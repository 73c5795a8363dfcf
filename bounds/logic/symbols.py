"""The table of function symbols, relations and connectives. One row says all that is known of one.

A row with a `value` is a function of numbers, which the evaluator computes and the prover may use.
Any other is an unknown to them, of which only its `lemmas` are known.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias

from bounds.logic import values
from bounds.logic.sorts import Sort
from bounds.logic.values import Value, ball

Form: TypeAlias = Literal["prefix", "infix", "postfix", "raised", "fence", "own"]


class Notation(NamedTuple):
    """How a symbol is typeset. A fence has a blank between its halves; the printers know `own`."""

    form: Form
    glyph: str
    latex: str


class Need(NamedTuple):
    """For a value, the argument at `position` has to be whole, or to compare so with `bound`."""

    position: int
    test: Literal["whole", ">", ">=", "<="]
    bound: int = 0


@dataclass(frozen=True, slots=True)
class Symbol:
    """One row.

    `gives` is the result's sort, or None for that of the arguments. `takes` is the sort that the
    first argument is known to have from standing there. `lemmas` are in plain notation, in `it` and
    the arguments `a` and `b`, and hold wherever it has a value. A `jumps` function is no use on a
    ball around an integer. A `vague` symbol may stand for another value each time it is written.
    """

    name: str
    notation: Notation
    arity: tuple[int, int | None] = (1, 1)
    gives: Sort | None = Sort.REAL
    takes: Sort | None = None
    domain: tuple[Need, ...] = ()
    value: Callable[..., Value] | None = None
    lemmas: str = ""
    jumps: bool = False
    vague: bool = False


def _word(word: str, latex: str = "") -> Notation:
    return Notation("prefix", word, latex or rf"\operatorname{{{word}}}")


def _fence(glyphs: str, left: str, right: str) -> Notation:
    return Notation("fence", " ".join(glyphs), rf"\left{left} \right{right}")


def _infix(name: str, glyph: str, latex: str, gives: Sort | None = Sort.EVENT) -> Symbol:
    return Symbol(name, Notation("infix", glyph, latex), (2, 2), gives)


def _on_balls(name: str, method: str, lemmas: str, *domain: Need) -> Symbol:
    """A function that python-flint computes."""
    return Symbol(
        name, _word(name), domain=domain, value=lambda x: getattr(ball(x), method)(), lemmas=lemmas
    )


_OWN = Notation("own", "", "")
_MANY = (2, None)
_POSITIVE, _UNSIGNED = Need(0, ">"), Need(0, ">=")
_UNIT = Need(0, ">=", -1), Need(0, "<=", 1)

_OF_NUMBERS = (
    Symbol("ln", _word("ln", r"\ln"), domain=(_POSITIVE,), value=values.ln),
    Symbol("log2", _OWN, domain=(_POSITIVE,), value=values.log2),
    Symbol("exp", _word("exp", r"\exp"), value=values.exp),
    Symbol("sqrt", _OWN, domain=(_UNSIGNED,), value=values.sqrt),
    Symbol("abs", _fence("||", "|", "|"), value=abs),
    Symbol("floor", _fence("⌊⌋", r"\lfloor", r"\rfloor"), gives=Sort.INTEGER, value=values.floor,
           jumps=True),
    Symbol("ceil", _fence("⌈⌉", r"\lceil", r"\rceil"), gives=Sort.INTEGER,
           value=lambda x: -values.floor(-x), jumps=True),
    Symbol("min", _word("min", r"\min"), _MANY, value=lambda *xs: reduce(values.minimum, xs)),
    Symbol("max", _word("max", r"\max"), _MANY,
           value=lambda *xs: -reduce(values.minimum, (-x for x in xs))),
    Symbol("binomial", _OWN, (2, 2), Sort.INTEGER, value=values.binomial,
           domain=(Need(0, "whole"), Need(1, "whole"), _UNSIGNED)),
    Symbol("factorial", Notation("postfix", "!", "!"), gives=Sort.INTEGER, value=values.factorial,
           domain=(Need(0, "whole"), _UNSIGNED), lemmas="it >= 1, it >= a"),
    _on_balls("sin", "sin", "-1 <= it <= 1, abs(it) <= abs(a)"),
    _on_balls("cos", "cos", "-1 <= it <= 1, it >= 1 - a^2/2"),
    _on_balls("arcsin", "asin", "-pi/2 <= it <= pi/2", *_UNIT),
    _on_balls("arccos", "acos", "0 <= it <= pi", *_UNIT),
    _on_balls("arctan", "atan", "-pi/2 < it < pi/2, abs(it) <= abs(a)"),
)  # fmt: skip

_OF_ANYTHING = (
    # To one unknown base above 1.
    Symbol("log", _word("log", r"\log")),
    # norm(v) is the norm that the text means, and norm(v, p) a named one.
    Symbol("norm", _fence("‖‖", r"\|", r"\|"), (1, 2), takes=Sort.VECTOR, lemmas="it >= 0"),
    Symbol("inner", _fence("⟨⟩", r"\langle", r"\rangle"), (2, 3), takes=Sort.VECTOR),
    Symbol("transpose", Notation("raised", "⊤", r"\top"), gives=Sort.MATRIX, takes=Sort.VECTOR),
    Symbol("trace", _word("tr"), takes=Sort.MATRIX),
    Symbol("det", _word("det", r"\det"), takes=Sort.MATRIX),
    # The number of rows of a matrix, or of entries of a vector.
    Symbol("height", _word("height"), gives=Sort.INTEGER, lemmas="it >= 1"),
    # Of a function, as in grad(f)(x), or of a term. A second argument is the variable.
    Symbol("grad", _word("∇", r"\nabla"), (1, 2), Sort.VECTOR),
    Symbol("hessian", _word("∇²", r"\nabla^2"), (1, 2), Sort.MATRIX),
    # A number that is linear in the first. As the second varies, these fix its value and its order.
    Symbol("coordinate", _word("coordinate"), (2, 2)),
    Symbol("tuple", _fence("()", "(", ")"), _MANY, Sort.VECTOR),
    Symbol("rows", _fence("[]", "[", "]"), (1, None), Sort.MATRIX),
    # The second argument is what stands in the subscript. A condition is given(first, ...).
    Symbol("Pr", _word("Pr", r"\Pr"), (1, 2), takes=Sort.EVENT, lemmas="0 <= it <= 1"),
    Symbol("E", _word("𝔼", r"\mathbb{E}"), (1, 2), None),
    Symbol("Var", _word("Var"), (1, 2), None, lemmas="it >= 0"),
    Symbol("Cov", _word("Cov"), (1, 3), None),
    Symbol("indicator", _word("𝟙", r"\mathbb{1}"), gives=Sort.INTEGER, lemmas="0 <= it <= 1"),
    Symbol("given", Notation("infix", "∣", r"\mid"), _MANY, None),
    # A value and its condition, and so on, and perhaps a last value for all other cases.
    Symbol("cases", _word("cases"), _MANY, None),
    Symbol("set", _fence("{}", r"\{", r"\}"), (0, None), Sort.ELEMENT),
    Symbol("complement", Notation("raised", "c", "c"), gives=Sort.ELEMENT),
    _infix("union", "∪", r"\cup", Sort.ELEMENT),
    _infix("intersection", "∩", r"\cap", Sort.ELEMENT),
    _infix("without", "∖", r"\setminus", Sort.ELEMENT),
    _infix("compose", "∘", r"\circ", Sort.FUNCTION),
    _infix("tensor", "⊗", r"\otimes", Sort.ELEMENT),
    _infix("hadamard", "⊙", r"\odot", None),
    _infix("directsum", "⊕", r"\oplus", Sort.ELEMENT),
    _infix("meet", "∧", r"\wedge", None),
    _infix("join", "∨", r"\vee", None),
    _infix("mod", "mod", r"\bmod", Sort.REAL),
    # The functions from the first set to the second.
    _infix("maps", "→", r"\to", Sort.ELEMENT),
    # Of the first by the others, where the notation does not show how it depends on them.
    Symbol("derivative", _word("D"), _MANY, None),
    # The first, which may depend on the second although it does not show it.
    Symbol("varying", _word("varying"), (2, 2), None),
    Symbol("softO", _word("Õ", r"\tilde{O}"), vague=True),
    Symbol("bigO", _word("O", "O"), vague=True),
    Symbol("littleo", _word("o", "o"), vague=True),
    Symbol("bigOmega", _word("Ω", r"\Omega"), vague=True),
    Symbol("littleomega", _word("ω", r"\omega"), vague=True),
    Symbol("bigTheta", _word("Θ", r"\Theta"), vague=True),
    Symbol("plusminus", _word("±", r"\pm"), gives=None, vague=True),
    # Terms that are left out, between or after these.
    Symbol("dots", _word("⋯", r"\cdots"), (0, None), vague=True),
)

_FORMULAS = (
    Symbol("and", Notation("infix", "∧", r"\land"), _MANY, Sort.EVENT),
    Symbol("or", Notation("infix", "∨", r"\lor"), _MANY, Sort.EVENT),
    Symbol("not", _word("¬", r"\neg"), gives=Sort.EVENT),
    # At every outcome.
    Symbol("surely", _word("surely"), gives=Sort.EVENT),
    # Of two random terms, or of all the terms of one `family`.
    Symbol("independent", _word("independent"), (1, 2), Sort.EVENT),
    _infix("implies", "⟹", r"\implies"),
    _infix("member", "∈", r"\in"),
    _infix("subset", "⊆", r"\subseteq"),
    _infix("propersubset", "⊊", r"\subsetneq"),
    _infix("asymp", "≍", r"\asymp"),
    _infix("eqdist", "≐", r"\overset{d}{=}"),
    _infix("gets", "←", r"\gets"),
    _infix("mapsto", "↦", r"\mapsto"),
    _infix("corresponds", "↔", r"\leftrightarrow"),
    # In probability, in distribution, or in some other sense.
    Symbol("converges", Notation("infix", "⇝", r"\leadsto"), (2, 2), Sort.EVENT, vague=True),
    # A relation with a script, such as the order of a cone.
    Symbol("relates", Notation("infix", "⋈", r"\bowtie"), (2, 2), Sort.EVENT, vague=True),
    _infix("sim", "∼", r"\sim"),
    _infix("approx", "≈", r"\approx"),
    _infix("propto", "∝", r"\propto"),
    _infix("equiv", "≡", r"\equiv"),
    _infix("lesssim", "≲", r"\lesssim"),
    _infix("muchless", "≪", r"\ll"),
    _infix("prec", "≺", r"\prec"),
    _infix("preceq", "⪯", r"\preceq"),
    _infix("tends", "→", r"\to"),
    _infix("perp", "⊥", r"\perp"),
)

SYMBOLS = {row.name: row for row in (*_OF_NUMBERS, *_OF_ANYTHING, *_FORMULAS)}
FUNCTIONS = tuple(row.name for row in _OF_NUMBERS)
MOMENTS = ("Pr", "E", "Var", "Cov")
CONNECTIVES = ("and", "or", "not", "implies")


def is_function(name: str) -> bool:
    """Whether the table has a function of numbers by this name."""
    return name in SYMBOLS and SYMBOLS[name].value is not None

"""What a document's formulas are read under, and what they show of how each name is used."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.kinds import ends_operand, is_command
from bounds.language.latex.spans import Name, Span, Spans
from bounds.language.latex.words import SHORT_WORDS, is_word, runs, with_words
from bounds.language.names import Scope
from bounds.language.source import Token
from bounds.logic.terms import Expr, Variable

_ARITHMETIC = frozenset({*tex.ADDING, "*", "/", *tex.ORDERS, r"\over"})
_BETWEEN_TERMS = frozenset({"+", "-", ",", "(‖", "‖)", "⟨", "⟩"})
_ENDS = frozenset({*tex.RELATIONS, ","})
_REACH = 30  # tokens
_AFTER_TERM = frozenset({*tex.CLOSERS, *tex.RELATIONS, ",", "+", "-", "_", "^"})


@dataclass
class Usage:
    """Sets of names, each as `Name.key` spells it."""

    lone: set[str] = field(default_factory=set)  # letters that stand outside any word
    symbols: set[str] = field(default_factory=set)  # undefined commands that stand as a whole term
    functions: set[str] = field(
        default_factory=set
    )  # before a bracket that a product would not need
    factors: set[str] = field(default_factory=set)  # bare, in arithmetic
    coefficients: set[str] = field(default_factory=set)  # bare, right before a letter
    detached: set[str] = field(default_factory=set)  # at least once before no letter
    scalars: set[str] = field(default_factory=set)  # compared with a number
    vectors: set[str] = field(default_factory=set)  # a whole term in a norm, or transposed
    iterates: set[str] = field(
        default_factory=set
    )  # letters with an index above, as in x^{k+1} = x^k - g
    raised: set[tuple[str, str]] = field(default_factory=set)  # letters, with a name above
    above: set[str] = field(default_factory=set)  # an index above some letter
    tables: set[str] = field(default_factory=set)  # with two indices and no comma
    habits: set[str] = field(default_factory=set)  # which of `E(X)`, `E[X]` and `x^T` it writes

    def note(self, formulas: Sequence[Sequence[Token]], scope: Scope) -> None:
        """Add what these formulas show."""
        for tokens in formulas:
            for run in runs(tokens):
                if len(run) < 3 and "".join(token.text for token in run) not in SHORT_WORDS:
                    self.lone.update(token.text for token in run if token.kind == "name")
        worded = [with_words(tokens, scope, self.lone) for tokens in formulas]
        for tokens in worded:
            self._note_commands(tokens)
        for tokens in worded:
            self._note_names(Spans(tokens, self.symbols))
        self.above = {key for letter, key in self.raised if letter in self.iterates}

    def _note_commands(self, tokens: Sequence[Token]) -> None:
        for i, token in enumerate(tokens):
            if token.kind == "sign" and is_command(token.text):
                is_first = i == 0 or not ends_operand(tokens[i - 1])
                is_last = i + 1 == len(tokens) or tokens[i + 1].text in _AFTER_TERM
                is_script = i > 0 and tokens[i - 1].is_sign("^")
                if is_first and is_last and len(tokens) > 1 and not is_script:
                    self.symbols.add(token.text)

    def _note_names(self, spans: Spans) -> None:
        listed: list[Name] = []
        opened: list[str] = []
        accented = 0
        for i, sign in enumerate(spans.signs[: len(spans.tokens)]):
            if sign in tex.BRACKETS:
                opened.append(sign)
            elif sign in tex.CLOSERS:
                del opened[-1:]
            elif sign == r"\E":
                self._note_moment(spans, i + 1)
            elif i >= accented and (name := spans.name_at(i)):
                accented = name.subscripts[0].start if name.subscripts else i + 1
                accented = accented if sign not in tex.ACCENTS else spans.argument(i + 1)[1]
                self._note_name(spans, name, opened[-1] if opened else "")
                if not opened and spans.signs[name.end] == ",":
                    listed.append(name)
                elif not opened:
                    for each in () if _follows_an_array(spans, name) else (*listed, name):
                        self._note_range(spans, each.key, name.end)
                    listed = []

    def _note_moment(self, spans: Spans, i: int) -> None:
        if spans.is_group(i, "(") and spans.lone_name(spans.inside(i)):
            self.habits.add("E(X)")

    def _note_name(self, spans: Spans, name: Name, bracket: str) -> None:
        key, before, after = name.key, spans.signs[name.start - 1], spans.signs[name.end]
        if name.stem == "E" and after == "[":
            self.habits.add("E[X]")
        elif name.stem in ("E", "E_bb", "E_bf"):
            self._note_moment(spans, name.end)
        self._note_scripts(spans, name, bracket)
        is_before_letter = spans.kind(name.end) == "name" or after in tex.ACCENTS
        (self.coefficients if is_before_letter and not name.raised else self.detached).add(key)
        if spans.is_group(name.end, *tex.ROUND):
            if spans.holds_arguments(name.end):
                self.functions.add(key)
        elif before == r"\nabla" or (after == ":" and not bracket and r"\to" in spans.signs):
            self.functions.add(key)
        elif _is_in_arithmetic(spans, name):
            self.factors.add(key)
            is_turned = name.raised and spans.is_only(name.raised, "T") and is_before_letter
            if before in tex.ORDERS and spans.kind(name.start - 2) == "number" and not is_turned:
                self.scalars.add(key)

    def _note_scripts(self, spans: Spans, name: Name, bracket: str) -> None:
        key, raised = name.key, name.raised
        for span in name.subscripts:
            if span.size == 2 and spans.kind(span.start + 1) == "name":
                first = spans.tokens[span.start]
                if first.kind == "name" or first.text in ("0", "1"):
                    self.tables.add(key)
        is_term = {spans.signs[name.start - 1], spans.signs[name.end]} <= _BETWEEN_TERMS
        is_measured = is_term and bracket in ("(‖", "⟨")
        if is_measured or (raised and spans.is_only(raised, r"\top")):
            self.vectors.add(key)
        if raised and spans.is_only(raised, "T") and ("bf" in name.accents or key in self.vectors):
            self.habits.add("x^T")
        if raised and name.base != "e" and _shows_index(spans, name, raised, is_measured):
            self.iterates.add(name.base)
        if raised and (above := spans.lone_name(raised)):
            self.raised.add((name.base, above.key))

    def _note_range(self, spans: Spans, key: str, i: int) -> None:
        """Note what follows a name, or the list that it is in: `> 0`, `\\in (0, 1)`."""
        sign = spans.signs[i]
        if sign in (*tex.ORDERS, "=") and spans.kind(i + 1) == "number":
            self.factors.add(key)
            self.scalars.update([key] * (sign != "="))
        elif sign == "in":
            space = spans.name_at(i + 1)
            if space and space.stem in ("R_bb", "N_bb", "Z_bb", "C_bb"):
                self.factors.add(key)
                (self.vectors if space.raised else self.scalars).add(key)
            elif spans.is_group(i + 1, "(", "[") and spans.signs[spans.after(i + 1)] != "^":
                self.factors.add(key)
                self.scalars.add(key)


def _follows_an_array(spans: Spans, name: Name) -> bool:
    """Whether it ends a product such as `x^T A x`, whose range is not its own."""
    before = spans.texts(Span(max(0, name.start - _REACH), name.start))
    side = before[max((i + 1 for i, text in enumerate(before) if text in _ENDS), default=0) :]
    return any(a in ("^", "{") and b in ("T", r"\top") for a, b in pairwise(side))


def _shows_index(spans: Spans, name: Name, raised: Span, is_measured: bool) -> bool:
    """Whether the name is raised as no power would be: `x^0`, `\\|x^k\\|`, `x^{k+1} = ...`."""
    texts = spans.texts(Span(raised.start, min(raised.end, raised.start + 4)))
    before, after = spans.signs[name.start - 1], spans.signs[name.end : name.end + 2]
    if texts in (["0"], ["1"]):
        return before not in ("_", "^") and name.stem not in ("C", "L", "ell", "H", "S", "R_bb")
    if texts[0] not in ("k", "t", "n", "i", "j", "r", "s") or texts[1:2] not in ([], ["+"]):
        return False
    if name.subscripts and [before, *after] == ["(", ")", "^"]:
        return True
    is_first = (
        name.start == 0 or before in ("&", r"\quad") or spans.kind(name.start - 1) == "newline"
    )
    is_updated = texts[1:] == ["+", "1"] and after[after[0] == "&"] in ("=", ":=", r"\gets", "in")
    return name.base.islower() and (is_measured or (is_first and is_updated))


def _is_in_arithmetic(spans: Spans, name: Name) -> bool:
    signs, start, end = spans.signs, name.start, name.end
    if signs[start - 1] == "^" or (signs[start - 2 : start], signs[end]) == (["^", "{"], "}"):
        # An exponent may be a mark, as T is. The upper limit of a sum is a number.
        lower = spans.partner.get(start - 2 - (signs[start - 1] == "{"), 0)
        return lower > 1 and signs[lower - 2] in tex.BINDERS
    if name.raised or signs[start - 1] in _ARITHMETIC or signs[end] in _ARITHMETIC:
        return True
    if (signs[start - 1], signs[end]) == ("{", "}"):
        owner = spans.partner.get(start - 2, start) - 1 if signs[start - 2] == "}" else start - 2
        return signs[owner] in (r"\frac", r"\sqrt", r"\binom")
    is_after_factor = spans.kind(start - 1) == "number" or signs[start - 1] == ")"
    if spans.kind(start - 1) == "name":
        before = spans.tokens[start - 1].text
        is_after_factor = before != "d" and not is_word(before)
    is_before_factor = spans.kind(end) == "name" and not is_word(name.base)
    return is_after_factor or is_before_factor or signs[end] in (r"\frac", r"\sqrt", *tex.FUNCTIONS)


@dataclass
class Context:
    """What a document's formulas are read under, and the names that they turn out to use.

    `letters` has `e` and `pi` if the text uses them as ordinary letters, and `unsigned` the names
    that are known not to be negative.
    """

    scope: Scope
    log_base: Expr | None = None
    used: set[str] = field(default_factory=set)
    undeclared: set[Variable] = field(default_factory=set)
    letters: set[str] = field(default_factory=set)
    unsigned: set[str] = field(default_factory=set)
    usage: Usage | None = None

    def survey(self, formulas: Iterable[Sequence[Token]]) -> None:
        """Note how the document uses each name. Until then a formula is its own evidence."""
        self.usage = self.usage or Usage()
        self.usage.note(list(formulas), self.scope)

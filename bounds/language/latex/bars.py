"""Which bars are a pair round a term, and which stand between two."""

from collections.abc import Sequence
from dataclasses import replace

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.kinds import ends_operand, sign_of
from bounds.language.source import Token

_BARS = {"|": ("(|", "|)", r"\mid"), r"\|": ("(‖", "‖)", r"\|")}
_SIDED = {half: bar for bar, halves in _BARS.items() for half in halves[:2]}


def with_bars_paired(tokens: Sequence[Token]) -> list[Token]:
    """A bar after a term closes the open one, and otherwise opens another.

    One that is left over divides, as in `p(x | y)` and `D(p || q)`.
    """
    found = list(tokens)
    levels: list[list[int]] = [[]]
    for i, token in enumerate(tokens):
        sign, bars = sign_of(token), levels[-1]
        if sign in _BARS or sign in _SIDED:
            _pair(found, i, bars)
        elif sign in tex.BRACKETS:
            levels.append([])
        elif sign in tex.CLOSERS:
            levels = levels[:-1] or [[]]
        elif sign in tex.RELATIONS and bars and not tokens[i - 1].is_sign("_", "^"):
            del bars[: len(bars) * (tokens[bars[-1]].text in _BARS)]
    kept: list[Token] = []
    for token in found:
        if token.is_sign(r"\mid") and kept and kept[-1].is_sign(r"\mid"):
            kept[-1] = replace(token, text=r"\|")
        else:
            kept.append(token)
    return kept


def _pair(found: list[Token], i: int, bars: list[int]) -> None:
    """Make the bar at i a divider for now, or the end of the last one in `bars`."""
    sign = found[i].text
    opener, closer, divider = _BARS[_SIDED.get(sign, sign)]
    is_after_term = i > 0 and (ends_operand(found[i - 1]) or found[i - 1].is_sign("*", "."))
    if i > 1 and (found[i - 1].is_sign("*") or found[i - 2].is_sign("_", "^")):
        is_after_term = not ends_operand(found[i - 2])
    if sign != opener and (is_after_term or sign == closer):
        if len(bars) > 1 and found[bars[-1]].text != divider:
            bars.pop()
        if bars and found[bars[-1]].text == divider:
            start = bars.pop()
            found[start], found[i] = (
                replace(found[start], text=opener),
                replace(found[i], text=closer),
            )
            if sign == "|" and start and found[start - 1].kind == "name":
                _refuse_signed(found, start)
            return
    found[i] = replace(found[i], text=divider)
    if sign != closer:
        bars.append(i)


def _refuse_signed(found: list[Token], start: int) -> None:
    """In `|2|x|-1|` the third bar may open or close."""
    if found[start + 1].is_sign("+", "-") and any(t.is_sign("|)") for t in found[:start][-4:]):
        cause = r"'|' is ambiguous: write \left| and \right|"
        found[start] = replace(found[start], kind="fault", text=cause)

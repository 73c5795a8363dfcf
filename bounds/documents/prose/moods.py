"""The frames of a sentence: whether each formula in it is supposed, asserted or only wished for."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from bounds.documents.prose.cues import CUE, DENIED_AFTER, ENDURING
from bounds.documents.prose.sentences import DISPLAY, INLINE


class Mood(Enum):
    """The last three belong to side clauses, which leave the main clause's mood as it was."""

    PLAIN = auto()  # no word says
    LET = auto()  # it brings a name in
    SUPPOSE = auto()
    ASSERT = auto()
    REASON = auto()  # asserted, as the ground of what else the sentence says
    GOAL = auto()  # yet to be shown
    REQUIRE = auto()  # wanted, solved for, or one of several options
    DENY = auto()
    WHERE = auto()
    FOR = auto()
    IF = auto()


@dataclass(frozen=True, slots=True)
class Frame:
    """A formula's mood, and the words on either side of it.

    `main` is the mood of the main clause. It is `loose` if only a comma ties it to its side clause.
    """

    mood: Mood
    main: Mood
    before: str
    after: str
    every: bool = False
    loose: bool = False


_OR = re.compile(r"[ ,]*or(?: else| if| that)? $")
_FROM_TO = re.compile(r"\bfrom § (?:up |down )?to $")  # the ends of a sum, which state nothing
_GOES_ON = re.compile(r"[ ,]*(?:and |as well as )|[ ,]*$")
_AND_THE = re.compile(r"[ ,]*and the [^,]* (?:is given by|is defined (?:as|by)|is|as|by):? *$")
_NOUN_PHRASE = re.compile(
    r"[ ,]*(?:given|with) (?:the|an?) (?:(?!(?:is|are|we|as|by|gives?|yields?)\b)[\w-]+ ){1,4}$"
)
_IS_GIVEN = re.compile(r"^ ?(?:is|are) (?:given|defined) (?:by|as)(?: follows)?:? *$")
_SIDE = (Mood.WHERE, Mood.FOR, Mood.IF)


def frames(words: str, opening: Mood = Mood.PLAIN) -> list[Frame]:
    """A frame for each formula of a sentence."""
    marks = [match.start() for match in re.finditer(f"[{INLINE}{DISPLAY}]", words)]
    gaps = [words[a + 1 : b] for a, b in zip([-1, *marks], [*marks, len(words)], strict=True)]
    cues = list(CUE.finditer(words))
    clause, found = _Clause(opening), []
    for i, mark in enumerate(marks):
        start = mark - len(gaps[i])
        clause.cross(gaps[i], [(c.start() - start, c) for c in cues if start <= c.start() < mark])
        is_display = words[mark] == DISPLAY
        mood = clause.of_display(gaps[i], i > 0) if is_display else clause.side or clause.main
        is_an_end = any(_FROM_TO.search(INLINE.join(gaps[k : k + 2])) for k in (i, i - 1) if k >= 0)
        if DENIED_AFTER.match(gaps[i + 1]) or (is_an_end and not is_display):
            mood = Mood.DENY
        elif (i and _OR.match(gaps[i])) or (i + 1 < len(marks) and _OR.match(gaps[i + 1])):
            mood = Mood.REQUIRE
        frame = Frame(mood, clause.main, gaps[i], gaps[i + 1], clause.every and mood is Mood.FOR)
        found.append(replace(frame, loose=clause.is_loose))
        clause.is_filled = True
    return found


def closing_mood(words: str) -> Mood:
    """The mood in which a sentence ends, which a list or a display after it goes on in."""
    return frames(f"{words} {INLINE}")[-1].main


class _Clause:
    """The moods in force, as a sentence is read from left to right."""

    def __init__(self, main: Mood) -> None:
        self.main = main
        self.side: Mood | None = None
        self.every = self.is_filled = self.is_loose = self._is_weak = self._is_passing = False

    def cross(self, gap: str, cues: list[tuple[int, re.Match[str]]]) -> None:
        """Pass over the words between two formulas."""
        goes_on = bool(_GOES_ON.match(gap))
        self.is_loose = self._is_weak or gap.strip() == ","
        commas = [m.start() for m in re.finditer(r"[,;:)](?! and\b| as well| *$)|[;:)]", gap)]
        for _, cue in sorted([*cues, *((at, None) for at in commas)], key=lambda it: it[0]):
            if cue is None:
                if self.side is not Mood.WHERE or self._is_weak:
                    self.side = None
                if self._is_passing:
                    self.main, self._is_passing = Mood.PLAIN, False
            else:
                self._obey(cue.lastgroup or "", cue[0], goes_on=goes_on)

    def _obey(self, name: str, word: str, *, goes_on: bool) -> None:
        if name == "VERB":
            is_ended = self.side in (Mood.FOR, Mood.IF) or self._is_weak
            if self.is_filled and is_ended and not goes_on:
                self.side = None
        elif name == "SUCH":
            if word == "so that" and self.main is not Mood.LET:
                self.main, self.side = Mood.ASSERT, None
            elif self.side:
                self.is_filled = False
        elif name == "EVERY" or Mood[name] in _SIDE:
            is_restated = word.startswith("and") and self.side is not Mood.FOR
            if not is_restated and self.main is not Mood.DENY:
                self.side, self.every = Mood.__members__.get(name, Mood.FOR), name == "EVERY"
                self._is_weak = self.is_loose = word in ("with", "given")
                self.is_filled = False
        elif not (name == "REQUIRE" and self.main is Mood.SUPPOSE):
            if self.side is Mood.IF and not self.is_filled and word != "then" and name != "DENY":
                return  # "if we have ..." is still the condition
            self.main, self.side, self._is_weak, self.is_loose = Mood[name], None, False, False
            self._is_passing = name in ("DENY", "REQUIRE", "REASON") and not ENDURING.search(word)

    def of_display(self, gap: str, follows_formula: bool) -> Mood:
        """A side clause or a supposition takes a display in only if it is still waiting for one."""
        is_closed = gap.rstrip().endswith(",")
        side, self.side = self.side, None
        if side in (Mood.WHERE, Mood.IF) and not is_closed:
            is_listed = gap.strip() in ("and", ", and") or bool(_AND_THE.match(gap))
            is_adjacent = len(gap.split()) <= 2 or not self._is_weak or _NOUN_PHRASE.match(gap)
            is_explained = side is Mood.WHERE and not self._is_weak and _IS_GIVEN.search(gap)
            if (not self.is_filled and is_adjacent) or is_listed or is_explained:
                self.side = side
                return side
        if self.main in (Mood.LET, Mood.SUPPOSE) and is_closed and follows_formula and not side:
            return Mood.ASSERT
        return self.main

"""Goes through a document's sentences, and leaves with each step what is known where it stands."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial

from bounds.documents.comments import Forget
from bounds.documents.parts import Begin, End, Heading, Inline, Paragraph, Placed
from bounds.documents.prose import caveats, qualifiers
from bounds.documents.prose.conventions import Conventions, adds_sets
from bounds.documents.prose.knowledge import Knowledge, Letter, Outcomes, Said, lapsed
from bounds.documents.prose.laws import event_of, laws, outcomes
from bounds.documents.prose.mentions import Mention, Mentions, add_descriptions
from bounds.documents.prose.moods import Frame, Mood, closing_mood, frames
from bounds.documents.prose.notes import in_numbers, note_description, note_statement
from bounds.documents.prose.passage import Passage
from bounds.documents.prose.properties import Norms, properties
from bounds.documents.prose.references import References, labels_of
from bounds.documents.prose.roles import assign_roles
from bounds.documents.prose.scopes import ASSUMPTIONS, THEOREMS, Scopes
from bounds.documents.prose.sentences import DISPLAY, Event, Sentence
from bounds.documents.prose.shapes import defined, is_range, names_in
from bounds.documents.prose.sorting import Usage
from bounds.documents.steps import Piece, Shown
from bounds.language.derivation import Standing
from bounds.language.latex.formulas import Context
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE
from bounds.logic.terms import Call, Expr, Relation, Variable, number

_SIDE = (Mood.WHERE, Mood.FOR, Mood.IF, Mood.REASON)
_EXISTS = re.compile(
    r"(?:for some|there (?:exists?|is|are(?! §? ?$))"
    r"|(?:absolute|universal|numerical|some) (?:\w+ )?constants?)(?: \w+){0,4} $"
)
_A_CONSTANT = re.compile(r"[^§¶]*(?:absolute|universal|numerical) (?:\w+ )?constant")
_MATRICES = re.compile(
    r"\b(?:matri(?:x|ces)\b|operators?\b|hermitian|commut|precondition|invertible|unitary"
    r"|(?:semi)?definite\b(?! integral)|eigenv|hessian|jacobian)"
)
_NEW_CLAUSE = re.compile(r"[ ,;]+(?:and|but|so|while|whereas)(?: \w+)? (?:if|when) $")
_FINITE = re.compile(r"F_bb|Z_bb_\d|Z_bb_[a-z]$")
_UNSTATED_CASE = "the case that it stands in is not stated in symbols"
_FOR_A = re.compile(r"^for an? (?!fixed|given)(?:[\w-]+ ){1,4}$")  # a theorem names its own letter


@dataclass(frozen=True, slots=True)
class View:
    """What a step sees. It is `clear` if its sentence, and all before it here, were understood.

    Its sentence `appeals` to something if it names a reason. An `obstacle` says why it is not read.
    `place` is how far `Usage` had come, and `cited` has the statements that it refers to.
    """

    known: Knowledge
    caveat: str
    is_clear: bool
    appeals: bool
    obstacle: str
    limits: tuple[Expr, ...]
    place: int
    cited: tuple[Said, ...]
    adjusted: Set[str]  # the constants that its section enlarges as it goes
    frees: bool  # as in a `Setting`


@dataclass
class Narrator:
    """`views` has one for each piece that is a claim. `lasting` holds for the whole document."""

    context: Context
    usage: Usage = field(default_factory=Usage)
    views: dict[Piece, View] = field(default_factory=dict)
    lasting: list[Said] = field(default_factory=list)
    conventions: Conventions = field(default_factory=Conventions)
    norms: Norms = field(default_factory=Norms)
    worded: dict[Expr, str] = field(default_factory=dict)  # formulas that the text said in words
    _scopes: Scopes = field(default_factory=Scopes)
    _passage: Passage = field(default_factory=Passage)
    _references: References = field(default_factory=References)
    _lead: str = ""
    _event: Expr | None = None  # on which the sentence says that its claims hold

    def __post_init__(self) -> None:
        self._mentions = Mentions(self.context)

    def read(self, events: Sequence[Event]) -> None:
        """Read the whole document."""
        for i, event in enumerate(events):
            if isinstance(event, Sentence):
                self._scopes.sentence()
                self._sentence(event, _words(events[i + 1 : i + 2]))
                continue
            self._close_passage()
            self._scopes.known = self._scopes.known.lapsing(lambda said: said.lingers)
            match event:
                case Paragraph(item=True):
                    self._scopes.item(_words(events[i + 1 : i + 2]))
                case Paragraph() if not self._scopes.kind:
                    self.conventions.end_paragraph()
                case Heading(level=level):
                    self.usage.heading()
                    self.conventions.heading(level)
                    self._scopes.heading(level)
                case Begin():
                    self._scopes.begin(event, closing_mood(self._lead))
                case Forget(names=names):
                    known = self._scopes.known.without(lambda said: bool(said.names & {*names}))
                    self._scopes.known = known.noting(names, lambda _: Letter())
                case End():
                    self._lend(*self._scopes.shown())
                    self._scopes.end()
            self._lead = self._lead if isinstance(event, Paragraph) and not event.item else ""

    def _lend(self, claims: Sequence[Piece], shown: Sequence[Said]) -> None:
        """A theorem may lean on the rows of its proof, which never lean on it."""
        for piece in claims:
            view = self.views[piece]
            self.views[piece] = replace(view, known=view.known.adding(shown))

    def _close_passage(self) -> None:
        block = self._scopes.block
        self._scopes.known = self._passage.closed(
            self._scopes.known, block if block and block.kind in THEOREMS else None
        )
        self._passage = Passage()

    def _sentence(self, sentence: Sentence, following: str) -> None:
        words, scopes = sentence.words, self._scopes
        if not (qualifiers.GOES_ON.match(words) and self._passage.is_open):
            self._close_passage()
        is_case = self._enter_case(words)
        if scopes.kind in THEOREMS and (same := qualifiers.INHERITS.match(words)):
            for label in ("",) if same["last"] else sentence.cites[:1]:
                scopes.inherit(label)
        # A display that is a sentence by itself belongs to the words that lead to it.
        lead = (
            f"{self._lead.replace('§', 'x').replace(DISPLAY, 'x')[-200:]} "
            if words == DISPLAY
            else ""
        )
        is_promised = bool(re.search(r"follow|below|this|:", lead[-60:]))
        words = lead + words if is_promised else words
        self._references.sentence(sentence.cites, goes_on=bool(lead))
        found = frames(words, Mood.SUPPOSE if is_case else scopes.opening_mood)
        mentions = [
            self._mentions.of(formula, frame) if isinstance(formula, Inline) else None
            for formula, frame in zip(sentence.formulas, found, strict=True)
        ]
        add_descriptions(mentions, found, self.context)
        for each, formula, text in (
            *properties(words, mentions, self.context),
            *laws(words, mentions, self.context),
        ):
            each.described += (formula,)
            self.worded[self.usage.with_letters(formula)] = text
        self.norms.note(words, sentence.place)
        self._event = event_of(words, mentions)
        inline = [each for each in mentions if each]
        self._note_words(sentence, words, inline)
        if qualifiers.RELEASES.search(words):
            self._close_passage()
            scopes.release()
        if is_case is not None and not any(m.stated for m in inline) and "induct" not in words:
            scopes.known = replace(scopes.known, caveat=scopes.known.caveat or _UNSTATED_CASE)
        again = names_in(*(name for each in inline for name in each.targets))
        is_turn = bool(qualifiers.CONTRASTS.match(words))
        scopes.known = scopes.known.lapsing(
            lambda s: s.lingers and (is_turn or bool(s.names & again))
        )
        self._formulas(sentence, words, found, mentions, following)
        self._lead = words
        if (
            scopes.known.caveat == qualifiers.BY_CONTRADICTION
            and qualifiers.CONTRADICTION_ENDS.match(words)
            and not is_case
        ):
            self._close_passage()
            scopes.end_case()

    def _formulas(
        self,
        sentence: Sentence,
        words: str,
        found: Sequence[Frame],
        mentions: Sequence[Mention | None],
        following: str,
    ) -> None:
        """Take a sentence's formulas in: its new names, its side clauses, and then the rest."""
        scopes = self._scopes
        first = next((i for i, each in enumerate(mentions) if not each), len(mentions))
        for each in mentions[:first]:
            if (
                each
                and each.frame.mood is Mood.LET
                and (each.stated or each.description.introduces)
            ):
                scopes.known = self._passage.anew(scopes.known, _letters(each), *each.stated)
        # What a side clause says holds for a display before it too.
        starts = (i for i in range(1, len(found)) if not mentions[i - 1] and _opens(found[i]))
        clause = mentions[: next(starts, None)]
        early = [m for m in clause if m and _mood(m, scopes.kind) in _SIDE]
        for aside in sorted(early, key=lambda m: m.frame.mood is not Mood.FOR):
            self._take(aside)
        placed = list(zip(sentence.formulas, found, mentions, strict=True))
        placed[first:] = sorted(
            placed[first:], key=lambda it: bool(it[2]) or it[1].mood is not Mood.WHERE
        )
        for formula, frame, each in placed:
            if isinstance(formula, Shown):
                up_to = words[: words.find(frame.before + DISPLAY) + len(frame.before)]
                rejected = bool(qualifiers.REJECTS.match(following))
                assign_roles(formula, frame, up_to, scopes.block, rejected=rejected)
                self._display(formula, frame, qualifiers.is_plain(following))
            elif each and not any(each is other for other in early):
                self._take(each)

    def _enter_case(self, words: str) -> bool | None:
        """Start or end a case. If one starts, say whether the sentence opens with its condition."""
        if qualifiers.FOR_CONTRADICTION.match(words):
            self._scopes.begin_case(qualifiers.BY_CONTRADICTION)
            return True
        if qualifiers.CASE.match(words):
            self._close_passage()
            self._scopes.begin_case()
            return words.startswith(("case", "subcase", "(case", "base case"))
        if qualifiers.CASES_END.match(words):
            self._scopes.end_case()
        return None

    def _note_words(self, sentence: Sentence, words: str, inline: Sequence[Mention]) -> None:
        """Note what the sentence as a whole does: its qualifier, and whether it was understood."""
        passage, known = self._passage, self._scopes.known
        passage.start_sentence(words, qualifiers.qualifier(words) or caveats.in_symbols(inline))
        passage.limits = tuple(caveats.limits(inline))
        spoken_of = names_in(*(name for each in inline for name in each.targets))
        places = (m for m in inline if m.frame.before.endswith(("in ", "over ")) and m.value)
        is_finite = any(
            _FINITE.match(re.sub(r"\W+", "_", to_text(m.value or ())).strip("_")) for m in places
        )
        self.conventions.note(words + " finite field" * is_finite, sentence.place.line, spoken_of)
        is_understood = qualifiers.is_plain(words) and not any(each.unread for each in inline)
        if not is_understood:
            names = {name for each in inline for name in each.names}
            known = replace(known.noting(names, partial(replace, is_clear=False)), is_murky=True)
        passage.is_understood = is_understood
        unread = {name for each in inline for name in each.unread}
        known = known.noting(
            unread, partial(replace, is_limited=True, has_range=True, is_free=True)
        )
        self._scopes.known = replace(
            known, has_matrices=known.has_matrices or bool(_MATRICES.search(words))
        )
        spelled = iter(
            "".join(t.text for t in f.tokens)[:8] if isinstance(f, Inline) else ""
            for f in sentence.formulas
        )
        if base := qualifiers.log_base(re.sub("[§¶]", lambda _: next(spelled, ""), sentence.words)):
            logarithm = number(1) if base == "e" else Call("ln", (number(2),))
            equation = Relation("=", LOG_BASE, logarithm)
            self.lasting.append(Said(equation, frozenset(), sentence.place, Standing.ASSUMED, True))

    def _take(self, each: Mention) -> None:
        """Take in one inline formula, with its description."""
        scopes, passage, frame = self._scopes, self._passage, each.frame
        mood = Mood.WHERE if caveats.CHANCE.search(frame.before) else _mood(each, scopes.kind)
        if frame.before.endswith("whenever ") and frame.main is Mood.SUPPOSE and each.targets:
            is_fresh = not any(map(scopes.known.is_about, names_in(*each.targets)))
            mood = Mood.FOR if is_fresh else mood
        self.usage.note(
            *each.stated, *filter(None, [each.value]), mentioned=each.named or each.targets
        )
        letters = _letters(each)
        is_new = mood is Mood.LET or (
            each.description.introduces and mood in (Mood.PLAIN, Mood.WHERE)
        )
        is_generic = scopes.kind in THEOREMS and bool(_FOR_A.search(frame.before))
        if each.is_changed:
            self._change(names_in(*each.named), each.inline.line)
        elif (is_new and (each.stated or each.description.introduces)) or is_generic:
            scopes.known = passage.anew(scopes.known, letters, *each.stated)
        elif mood is Mood.SUPPOSE and each.stated and qualifiers.OTHER_CASE.match(passage.words):
            is_instead = "instead" in passage.words
            rivals = {*scopes.known.letters} if is_instead else names_in(*each.stated)
            scopes.known = _in_another_case(scopes.known, frozenset(rivals))
        if is_new or mood is Mood.FOR:
            scopes.known = scopes.known.noting(
                letters, partial(replace, is_clear=passage.is_understood)
            )
        if mood is Mood.FOR:
            passage.quantify(letters, scopes.known, every=frame.every)
        is_fixed = frame.main is Mood.SUPPOSE  # by the hypothesis that it stands in
        if (_EXISTS.search(frame.before) and not is_fixed) or (
            _A_CONSTANT.match(frame.after) and each.description.introduces
        ):
            doubt = f"{', '.join(letters)} is said only to exist"
            scopes.known = scopes.known.noting(letters, partial(replace, doubt=doubt))
        scopes.known = note_description(scopes.known, each.targets, each.description)
        is_asked = qualifiers.ASKS.match(passage.words)
        if mood is Mood.LET and qualifiers.AN_EXAMPLE.match(passage.words):
            mood = Mood.IF
        self._state([*each.stated, *each.described], each.inline, Mood.GOAL if is_asked else mood)

    def _change(self, names: frozenset[str], line: int) -> None:
        """What was said of the names is no longer sure, even in this passage."""
        self._passage.own = [lapsed(s) if s.names & names else s for s in self._passage.own]
        doubt = f"line {line} changes {', '.join(sorted(names))}"
        self._scopes.known = self._scopes.known.anew(names).noting(
            names, partial(replace, doubt=doubt)
        )

    def _state(self, formulas: Iterable[Expr], place: Placed, mood: Mood) -> None:
        scopes, passage = self._scopes, self._passage
        for stated in formulas:
            scopes.known = note_statement(scopes.known, stated, place)
            for formula in in_numbers(self.usage.with_letters(stated)):
                said = Said(
                    formula,
                    names_in(formula),
                    place,
                    Standing.ASSUMED,
                    supposed=mood is Mood.SUPPOSE,
                    outcomes=self._outcomes(formula, place, mood),
                    event=self._event if mood in (Mood.ASSERT, Mood.PLAIN) else None,
                )
                if mood is Mood.IF and scopes.known.assumes(formula):
                    continue  # "substituting x = ...", which is so already
                if mood in (Mood.FOR, Mood.IF):
                    passage.condition(said, is_for=mood is Mood.FOR)
                elif mood in (Mood.ASSERT, Mood.REASON):
                    passage.add(replace(said, standing=Standing.CLAIMED))
                elif mood is Mood.REQUIRE:
                    passage.add(lapsed(said))
                elif (
                    mood is not Mood.SUPPOSE
                    and mood not in (Mood.GOAL, Mood.DENY)
                    and defined(formula)
                ):
                    scopes.known = passage.define(said, scopes.known)
                elif mood not in (Mood.GOAL, Mood.DENY):
                    passage.add(said, is_firm=mood in (Mood.LET, Mood.WHERE))

    def _outcomes(self, formula: Expr, place: Placed, mood: Mood) -> Outcomes:
        words, caveat = self._passage.words, self._passage.caveat
        if formula in self.worded:  # "sent with probability q, where B ~ Bernoulli(q)"
            words, caveat = words.replace("probability", ""), ""
        tokens = place.tokens if isinstance(place, Inline) and mood is Mood.PLAIN else ()
        is_passing = mood is Mood.IF or any(t.is_sign("<", "<=", ">=", ">") for t in tokens)
        is_passing |= mood is Mood.SUPPOSE and self._scopes.kind not in (*THEOREMS, *ASSUMPTIONS)
        return outcomes(words, is_qualified=caveat == qualifiers.BY_CHANCE, is_passing=is_passing)

    def _display(self, shown: Shown, frame: Frame, is_followed_plainly: bool) -> None:
        scopes, passage = self._scopes, self._passage
        for piece in () if shown.is_declared else shown.pieces:
            self.usage.note(*piece.formulas, *piece.conditions)
            if not piece.formulas or piece.role in ("skipped", "other"):
                continue
            with passage.beside(piece, scopes.known):
                self._state(piece.reasons, piece.place, Mood.REASON)
                self._piece(piece, frame, shown.display.cites, is_followed_plainly)
                is_hedged = passage.caveat or scopes.known.caveat or piece.chain.caveat
                labels = labels_of(shown, scopes.block)
                if labels and piece.is_step and not (piece.link or is_hedged):
                    for said in self._claims(piece):
                        said = said if piece in self.views else replace(said, piece=None)
                        self._references.note(labels, said, passage.view(scopes.known))

    def _piece(
        self, piece: Piece, frame: Frame, cites: Sequence[str], is_followed_plainly: bool
    ) -> None:
        formulas = [self.usage.with_letters(formula) for formula in piece.formulas]
        if piece.role == "definition":
            self._state(filter(defined, formulas), piece.place, Mood.WHERE)
        elif piece.role == "hypothesis":
            mood = frame.mood if frame.mood in (Mood.IF, Mood.REQUIRE) else Mood.SUPPOSE
            self._state(formulas, piece.place, mood)
        else:
            known = self._passage.view(self._scopes.known)
            is_clear = not known.is_murky and is_followed_plainly
            around = known.caveat or self.conventions.caveat
            is_stated = self._scopes.kind in THEOREMS
            caveat = caveats.of_claim(piece, frame, self._passage, around, is_stated=is_stated)
            appeals = bool(qualifiers.APPEALS.search(self._passage.words))
            obstacle = self.conventions.obstacle(formulas) or adds_sets(formulas, known)
            cited = tuple(self._references.cited(cites, known, self._scopes.unproved))
            limits, place = self._passage.limits, self.usage.place
            adjusted, frees = self.conventions.adjusted, caveats.frees(self._passage.words)
            self.views[piece] = View(
                known,
                caveat,
                is_clear,
                appeals,
                obstacle,
                limits,
                place,
                (*cited,),
                adjusted,
                frees,
            )
            self._passage.concludes = True
            if (block := self._scopes.block) and block.kind in THEOREMS:
                block.claims.append(piece)
            if frame.main is not Mood.GOAL and not obstacle:
                self._offer(piece)

    def _offer(self, piece: Piece) -> None:
        """A claim may be granted later. One beside an arrow is perhaps no claim at all."""
        is_qualified = piece.link or piece.premise or piece.chain.caveat or not piece.is_step
        for said in (replace(said, event=self._event) for said in self._claims(piece)):
            is_firm = caveats.is_past_the_limit(said.names, self._passage)
            self._passage.add(lapsed(said) if is_qualified else said, is_firm=is_firm)

    def _claims(self, piece: Piece) -> Iterable[Said]:
        for formula in map(self.usage.with_letters, piece.formulas):
            said = Said(formula, names_in(formula), piece.place, Standing.CLAIMED, piece=piece)
            yield replace(said, outcomes=self._outcomes(formula, piece.place, Mood.ASSERT))


def _words(events: Sequence[Event]) -> str:
    return " ".join(event.words for event in events if isinstance(event, Sentence))


def _mood(each: Mention, block: str) -> Mood:
    """The frame's mood, or that of the main clause if the formula is not the kind to go with it."""
    frame, stated = each.frame, each.stated
    head = defined(stated[0]) if len(stated) == 1 else None
    is_simple = not stated or is_range(stated)
    mood = frame.mood
    if mood in _SIDE and frame.loose:
        is_concluded = block in THEOREMS and frame.main is Mood.ASSERT and mood is Mood.WHERE
        fits = (head and mood is Mood.WHERE) or (is_simple and not is_concluded)
        mood = mood if fits else frame.main
    if mood is not Mood.PLAIN:
        return mood
    if block in THEOREMS and (stated or not each.description.introduces):
        return Mood.ASSERT
    is_value = head and isinstance(stated[0], Relation) and not names_in(stated[0].right)
    return Mood.PLAIN if is_simple or (head and not is_value) else Mood.ASSERT


def _letters(each: Mention) -> list[str]:
    return [name.name for name in each.targets if isinstance(name, Variable)]


def _opens(frame: Frame) -> bool:
    """Whether the words after a display start a clause with a condition of its own."""
    return bool(_NEW_CLAUSE.match(frame.before))


def _in_another_case(known: Knowledge, names: frozenset[str]) -> Knowledge:
    """`Now suppose x > 1` ends the last supposition about x, and all that was derived since."""
    rivals = [i for i, s in enumerate(known.said) if s.supposed and not s.names.isdisjoint(names)]
    if not rivals:
        return known
    gone = {
        s
        for s in known.said[rivals[-1] :]
        if s.standing is Standing.CLAIMED or s.place is known.said[rivals[-1]].place
    }
    return known.without(gone.__contains__)

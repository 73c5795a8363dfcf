"""Where what was said stops holding: at the end of a case, an item, a proof or a section."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from bounds.documents.parts import Begin
from bounds.documents.prose.knowledge import Knowledge, Said, lapsed
from bounds.documents.prose.moods import Mood
from bounds.documents.prose.shapes import defined, names_in
from bounds.documents.steps import Piece
from bounds.language.derivation import Standing
from bounds.logic.terms import Binder, Variable

THEOREMS = (
    *("theorem", "lemma", "proposition", "corollary", "claim", "fact", "observation"),
    *("conjecture", "exercise", "problem", "property", "result"),
)
DEFINITIONS = ("definition", "notation", "convention")
ASSUMPTIONS = ("assumption", "assumptions", "hypothesis", "axiom", "condition", "setting")
STATEMENTS = (*THEOREMS, *DEFINITIONS, *ASSUMPTIONS)
_PROOFS = ("proof", "solution")
_DRAWS_ON = re.compile(r"(?:then|thus|hence|therefore|consequently|it follows|so)\b")
_SECTION = 4  # a heading below this level only names a paragraph


@dataclass
class Block:
    """An open block, and what was known before it.

    A theorem keeps the conditions of each of its sentences that conclude something, and its
    `claims`. A proof that follows at once has the same claims, and the `start` that it is given.
    A list `has_steps` if its items are the steps of one argument, and no parts or cases.
    """

    kind: str
    outside: Knowledge
    label: str = ""
    mood: Mood = Mood.PLAIN
    conclusions: list[list[Said]] = field(default_factory=list)
    claims: list[Piece] = field(default_factory=list)
    start: Knowledge = field(default_factory=Knowledge)
    proves: tuple[str, ...] = ()
    has_steps: bool = False
    sentences: int = 0


class Scopes:
    """`known` is what holds at the place that the reader has come to."""

    def __init__(self) -> None:
        self.known = Knowledge()
        self._blocks: list[Block] = []
        self._sections: list[tuple[int, Knowledge]] = []
        self._theorems: dict[str, Knowledge] = {}  # what the proof of each may start from
        self._claims: dict[str, list[Piece]] = {}  # and what it has to end with
        self._supposed: dict[str, list[Said]] = {}  # what each supposes itself
        self._unproved: list[Piece] = []  # the claims of the last theorem

    @property
    def block(self) -> Block | None:
        """The innermost block that is no list or case."""
        return next((b for b in reversed(self._blocks) if b.kind not in ("list", "case")), None)

    @property
    def kind(self) -> str:
        """The kind of that block, if there is one."""
        return self.block.kind if self.block else ""

    @property
    def unproved(self) -> list[Piece]:
        """The claims whose proof the reader is in, or may be in."""
        proofs = (block for block in self._blocks if block.kind in _PROOFS)
        labels = {label for proof in proofs for label in (*proof.proves, "")}
        own = (piece for block in self._blocks for piece in block.claims)
        return [*own, *(piece for label in labels for piece in self._claims.get(label, ()))]

    @property
    def opening_mood(self) -> Mood:
        """The mood in which a sentence starts here."""
        return self._blocks[-1].mood if self._blocks else Mood.PLAIN

    def begin(self, part: Begin, lead: Mood) -> None:
        """Open a block. A list goes on in the mood of the sentence that leads to it."""
        block = Block(part.kind, self.known, part.label, proves=part.refers_to)
        if part.kind in ASSUMPTIONS:
            block.mood = Mood.SUPPOSE
        elif part.kind == "list":
            is_carried = lead in (Mood.SUPPOSE, Mood.LET, Mood.GOAL, Mood.REQUIRE)
            block.mood, block.start = lead if is_carried else self.opening_mood, self.known
        elif part.kind in THEOREMS:
            self.known = replace(self.known, is_murky=False)
        elif part.kind in _PROOFS:
            self.known = block.start = self._for_proof(part)
            if self.known is self._theorems.get(""):
                block.claims, self._unproved = self._unproved, []
        self._blocks.append(block)

    def shown(self) -> tuple[list[Piece], list[Said]]:
        """If a proof ends here: its theorem's claims, and what it says before it narrows them."""
        self.end_case()
        block = self._blocks[-1] if self._blocks else None
        if not (block and block.kind in _PROOFS and block.claims):
            return [], []
        free = names_in(*(formula for piece in block.claims for formula in piece.formulas))

        def keeps_the_theorem(said: Said) -> bool:
            head = defined(said.formula)
            sets_a_letter = isinstance(head, Variable) and head.name in free
            return said.standing is not Standing.ASSUMED or (said.defines and not sets_a_letter)

        since = self._since(block.start)
        is_whole = set(block.start.said) <= set(self.known.said)
        kept = takewhile(keeps_the_theorem, since if is_whole else ())
        return block.claims, [said for said in kept if said.standing is not Standing.PERHAPS]

    def end(self) -> None:
        """Close the innermost block, with its cases."""
        self.end_case()
        if not self._blocks:
            return
        block = self._blocks.pop()
        if block.kind in THEOREMS:
            self._unproved = self._claims[""] = self._claims[block.label] = block.claims
            known = self._theorems[""] = self._theorems[block.label] = self._hypotheses(block)
            own = [said for said in known.said if said not in block.outside.said]
            self._supposed[""] = self._supposed[block.label] = own
        if block.kind in ASSUMPTIONS + DEFINITIONS:
            is_kept = block.kind in ASSUMPTIONS
            new = [s for s in self._since(block.outside) if is_kept or s.defines]
            kept = replace(
                self.known, said=tuple(s for s in block.outside.said if s in self.known.said)
            )
            self.known = kept.adding(replace(said, lasting=True) for said in new)
        elif block.kind == "list":
            self.known = self.known if block.mood in (Mood.SUPPOSE, Mood.LET) else self._left(block)
        else:
            self.known = block.outside

    def inherit(self, label: str) -> None:
        """Suppose again what an earlier theorem does. With no label that is the last one."""
        if label in self._theorems:
            more = [said for said in self._supposed[label] if said not in self.known.said]
            names, old = {name for said in more for name in said.names}, self._theorems[label]
            letters = {x: note for x, note in old.letters.items() if x.rstrip("()") in names}
            self.known = replace(self.known, letters={**self.known.letters, **letters}).adding(more)

    def sentence(self) -> None:
        """Count a sentence of the innermost block."""
        if self._blocks:
            self._blocks[-1].sentences += 1

    def item(self, words: str) -> None:
        """Start an item with these words. It sees the one before if they are hypotheses or steps.

        They are steps if one draws a conclusion from another, or only sets the scene.
        """
        self.end_case()
        block = self._blocks[-1] if self._blocks else None
        if not block or block.kind != "list" or block.mood in (Mood.SUPPOSE, Mood.LET):
            return
        new = {said.standing for said in self._since(block.start)}
        sets_the_scene = block.sentences == 1 and new == {Standing.ASSUMED}
        if block.sentences and self.kind in _PROOFS:
            block.has_steps |= sets_the_scene or bool(_DRAWS_ON.match(words))
        is_narrowed = Standing.ASSUMED in new or self.kind in THEOREMS
        if is_narrowed and not block.has_steps:
            self.known = self._left(block)
        block.start, block.sentences = self.known, 0

    def begin_case(self, caveat: str = "") -> None:
        """Start a case, which ends the one before."""
        self.end_case()
        self._blocks.append(Block("case", self.known))
        self.known = replace(self.known, caveat=caveat or self.known.caveat)

    def release(self) -> None:
        """Give up the last supposition, or else any hypothesis, with all that was said since."""
        said = self.known.said
        start = max((i for i, each in enumerate(said) if each.supposed), default=0)
        since = {*said[start:], *(each for each in said if each.supposed)}
        self.known = self.known.lapsing(lambda each: each in since and not each.defines)

    def end_case(self) -> None:
        """End the open case, if there is one."""
        if self._blocks and self._blocks[-1].kind == "case":
            self.known = self._blocks.pop().outside

    def heading(self, level: int) -> None:
        """Definitions of functions, and what is said to last, outlive a section. The rest may."""
        self.end_case()
        if level > _SECTION or self._blocks:
            return
        self._theorems.pop("", None)
        outer = self.known
        while self._sections and self._sections[-1][0] >= level:
            outer = self._sections.pop()[1]
        older = set(outer.said)

        def has_lapsed(said: Said) -> bool:
            is_function = said.defines and isinstance(said.formula, Binder)
            return not (said in older or said.lasting or is_function)

        known = self.known.lapsing(has_lapsed)
        known = known.noting(
            known.letters,
            partial(replace, is_clear=False, has_range=False, is_free=False, dimension=None),
        )
        in_force = names_in(*(s.formula for s in known.said if s.standing is not Standing.PERHAPS))
        doubted = {name for name in known.letters if outer.letter(name).doubt} & in_force
        known = known.noting(known.letters.keys() - doubted, partial(replace, doubt=""))
        self.known = replace(known, is_murky=False, caveat="", has_matrices=outer.has_matrices)
        self._sections.append((level, self.known))

    def _since(self, earlier: Knowledge) -> list[Said]:
        older = set(earlier.said)
        return [said for said in self.known.said if said not in older]

    def _left(self, block: Block) -> Knowledge:
        """What holds after an item: its definitions, but only perhaps its hypotheses."""
        older = set(block.outside.said)
        return self.known.lapsing(lambda said: said not in older and not said.defines)

    def _hypotheses(self, theorem: Block) -> Knowledge:
        """What a theorem assumes. Its conclusions are never granted in its own proof."""
        older = set(theorem.outside.said)
        known = self.known.without(lambda s: s not in older and s.standing is Standing.CLAIMED)
        conditions = [said for sentence in theorem.conclusions for said in sentence]
        is_single = len(theorem.conclusions) == 1
        return known.adding(conditions if is_single else map(lapsed, conditions))

    def _for_proof(self, part: Begin) -> Knowledge:
        if self.block and self.block.kind in THEOREMS:
            return self._hypotheses(self.block)
        for label in part.refers_to or ("",):
            if label in self._theorems:
                return self._theorems[label]
        # What is proved here was perhaps only claimed in the text before.
        known = self.known.without(lambda said: said.standing is Standing.CLAIMED)
        unknown = "the statement that is proved here was not found" if part.refers_to else ""
        return replace(known, is_murky=True, caveat=unknown)

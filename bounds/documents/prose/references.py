"""What a step gets by referring to a labelled display or theorem."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from bounds.documents.prose.knowledge import Knowledge, Said
from bounds.documents.prose.scopes import STATEMENTS, Block
from bounds.documents.prose.shapes import names_in
from bounds.documents.steps import Piece, Shown
from bounds.language.derivation import Standing
from bounds.logic.formulas import joined
from bounds.logic.terms import Call, Expr

_MOST_ROWS, _MOST_CITES = 10, 4


def labels_of(shown: Shown, block: Block | None) -> list[str]:
    """Those of a display, and of the theorem in which it stands."""
    own = [block.label] if block and block.kind in STATEMENTS else []
    return [label for label in (*shown.display.labels, *own) if label]


class References:
    """The labelled statements so far, each with the hypotheses on its letters where it stood."""

    def __init__(self) -> None:
        self._labelled: defaultdict[str, list[tuple[Said, list[Expr]]]] = defaultdict(list)
        self._cites: list[str] = []

    def sentence(self, cites: Iterable[str], *, goes_on: bool) -> None:
        """Note the labels that a sentence refers to. One that `goes_on` has the last one's too."""
        self._cites = [*(self._cites[-_MOST_CITES:] if goes_on else ()), *cites]

    def note(self, labels: Iterable[str], said: Said, known: Knowledge) -> None:
        """File a statement under its labels."""
        about = (s for s in known.said if s.standing is Standing.ASSUMED and s.names & said.names)
        guards = [s.formula for s in about if s.place is not said.place and _narrows(s)]
        for label in labels:
            self._labelled[label].append((said, guards))

    def cited(
        self, labels: Iterable[str], known: Knowledge, barred: Collection[Piece]
    ) -> Iterator[Said]:
        """What the sentence and these labels refer to, less what is `barred` as being proved.

        One that is no longer in force is borrowed, and holds if its own hypotheses do.
        """
        in_force = [said for said in known.said if said.standing is not Standing.PERHAPS]
        formulas = {said.formula for said in in_force}
        for label in dict.fromkeys((*self._cites, *labels)):
            for said, guards in self._labelled.get(label, [])[-_MOST_ROWS:]:
                if said.piece in barred:
                    continue
                if same := [s for s in in_force if s.place is said.place]:
                    yield from same
                    continue
                formula = said.formula
                if missing := [guard for guard in guards if guard not in formulas]:
                    formula = Call("implies", (joined("and", missing), formula))
                borrowed = replace(said, formula=formula, names=names_in(formula), is_borrowed=True)
                yield replace(borrowed, standing=Standing.CLAIMED, defines=False)


def _narrows(said: Said) -> bool:
    """A definition does not, and nor does the name of the space in which a point lies."""
    return not said.defines and getattr(said.formula, "function", "") != "member"

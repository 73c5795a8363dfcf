"""Picks, from all that is known at a step, the little that bears on it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from bounds.documents.prose.digests import Digest, Key, Leaf
from bounds.documents.prose.knowledge import Knowledge, Letter, Said
from bounds.documents.prose.members import labels_of_members
from bounds.documents.prose.narrator import Narrator
from bounds.documents.prose.notes import key
from bounds.documents.prose.nouns import AMOUNT
from bounds.documents.prose.randomness import Randomness
from bounds.documents.prose.shapes import defined, head_name, names_in
from bounds.documents.prose.sorting import (
    Viewpoint,
    among_numbers,
    in_sorts,
    is_a_root,
    with_determinants,
    with_inverse_roots,
)
from bounds.documents.prose.usual import (
    about_entries,
    about_labelled,
    about_matrices,
    usual_premises,
)
from bounds.documents.steps import Piece
from bounds.language.derivation import Premise, Setting, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import INTEGERS, LOG_BASE, is_call
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Call, Expr, Relation, Variable, children, subterms

_MOST_STATEMENTS = (8, 3, 2)  # those that share a term with the step, then with those, and so on
_MOST_ABOUT = 6  # hypotheses on the same functions, sequences and vectors
_MOST_TYING = 2  # and on those that a hypothesis on every index ties to them
_MOST_CHAINS, _MOST_ROWS = 3, 8


class Settings:
    """Builds each step's setting, once the whole document is read."""

    def __init__(
        self, narrator: Narrator, declared: frozenset[str], positions: Mapping[Piece, int]
    ) -> None:
        self._narrator, self._declared, self._positions = narrator, declared, positions
        self._of_formula = cache(Digest)
        self._digest: Callable[[Said], Digest] = cache(lambda said: self._of_formula(said.formula))
        self._premise = cache(self._new_premise)

    def of(
        self, piece: Piece, comments: Sequence[Premise]
    ) -> tuple[Setting, Callable[[Expr], Expr], str]:
        """The setting, the change that puts the step's formulas in their sorts, and any caveat."""
        view, usage = self._narrator.views[piece], self._narrator.usage
        known, varying = view.known, self._narrator.conventions.varying | view.adjusted
        own = [
            self._of_formula(usage.with_letters(f)) for f in (*piece.antecedent, *piece.formulas)
        ]
        outranked = [names_in(*comment.statement) for comment in comments]
        has_chance, worded = any(d.averaged for d in own), self._narrator.worded
        offered = {
            said: self._digest(said)
            for said in (*(s for s in view.cited if s.is_borrowed), *known.said)
            if not (said.names and any(said.names <= names for names in outranked))
            and (has_chance or not (said.formula in worded and self._digest(said).averaged))
            and (said.piece is None or said.piece in self._positions)
            and (said.names.isdisjoint(varying) or len(said.names) == 1)
        }
        chosen = _bearing(own, offered, [said for said in view.cited if said in offered])
        digests = [*own, *map(self._digest, chosen)]
        if any("log" in digest.functions for digest in digests):
            chosen += self._narrator.lasting[:1]
        among_matrices = known.has_matrices or any("transpose" in d.functions for d in digests)
        changes = self._changes(digests, Viewpoint(known, view.place, among_matrices))
        premises, sources = list(reversed(comments)), {}
        for said in chosen:
            its = tuple((x, changes[x]) for x in self._digest(said).leaves if x in changes)
            premise = self._premise(said, its, among_matrices)
            premises.append(replace(premise, is_cited=True) if said in view.cited else premise)
            sources[premises[-1]] = said

        def convert(formula: Expr) -> Expr:
            return _as_meant(usage.with_letters(formula), changes, among_matrices)

        stated = [formula for premise in premises for formula in premise.statement]
        premises += self._narrator.norms.premises([digest.formula for digest in own], stated)
        meant = [convert(digest.formula) for digest in own]
        premises += (*about_matrices(meant, stated, known), *about_entries(meant, known))
        letters = {name for digest in digests for name in digest.letters} - self._declared
        in_force = [offered[s] for s in offered if s.standing is Standing.ASSUMED]
        ranged = {name for name in letters if known.letter(name).is_free}.union(
            *outranked, *(digest.ranged for digest in in_force)
        )
        assumed = {p.statement for p in premises if p.standing is Standing.ASSUMED}
        counts = {name for digest in own for name in digest.counters}
        valued = {digest.head for digest in in_force}
        for name in sorted(letters):
            if isinstance(x := convert(Variable(name)), Variable):
                noun = "" if name in counts else known.letter(name).noun
                usual = usual_premises(x, noun, is_ranged=name in ranged, is_set=name in valued)
                premises += [premise for premise in usual if premise.statement not in assumed]
        premises += about_labelled(meant, known, ranged | valued | self._declared)

        notes = list(_notes(known, own, [offered[s] for s in chosen if s.defines and s in offered]))
        names = {name for digest in own for name in digest.names}
        is_clear = view.is_clear and all(known.letter(name).is_clear for name in names)
        reached = {name for digest in digests for name in digest.names}
        left_out = (s for s in offered if s not in chosen and s.standing is not Standing.CLAIMED)
        is_clear &= all(said.names.isdisjoint(reached) for said in left_out)
        complete = is_clear or names <= self._declared
        tied = (said.names for said in chosen if said.standing is not Standing.PERHAPS)
        is_strange = any(note.noun and not AMOUNT.search(note.noun) for note in notes)
        has_unread_law = any(known.letter(x).is_limited for digest in own for x in digest.averaged)
        chance = Randomness(meant, premises, sources, known)
        setting = Setting(
            tuple(chance.premises()),
            complete,
            limited=any(note.is_limited for note in notes),
            explicit=not (view.appeals or is_strange),
            ranged=names <= ranged.union(self._declared, *tied) and not has_unread_law,
            limits=view.limits,
            frees=view.frees,
        )
        doubts = [f"{name} may change from place to place" for name in sorted(names & varying)]
        doubts += [note.doubt for note in notes if note.doubt]
        rough = (s for s in offered if s.standing is Standing.ASSUMED and s.names & names)
        rough = (s for s in rough if "approx" in offered[s].functions)
        doubts += [f"line {said.place.line} supposes an approximation" for said in rough]
        doubts += _about_matrices(meant, names if among_matrices else ())
        return setting, lambda f: chance.of(convert(f)), view.caveat or next(iter(doubts), "")

    def _changes(self, digests: Sequence[Digest], view: Viewpoint) -> dict[Leaf, Sort]:
        """The names that are not plain real numbers."""
        counters = {name for digest in digests for name in digest.counters}
        leaves = {leaf for d in digests for leaf in d.leaves if leaf.name not in self._declared}
        changes = self._narrator.usage.sorts(leaves, [d.formula for d in digests], view)
        counted = (leaf for leaf in leaves if leaf.name in counters and not leaf.is_applied)
        limits = (leaf for digest in digests for leaf in digest.limits if leaf not in changes)
        listed = labels_of_members([digest.formula for digest in digests])
        labels = (leaf for leaf in leaves - changes.keys() if leaf == Leaf(leaf.name, False, False))
        labels = (leaf for leaf in labels if leaf.name in listed)
        return changes | dict.fromkeys((*counted, *limits, *labels), Sort.INTEGER)

    def _new_premise(
        self, said: Said, changes: tuple[tuple[Leaf, Sort], ...], among_matrices: bool
    ) -> Premise:
        formula = _as_meant(said.formula, dict(changes), among_matrices)
        match formula:
            case Relation("=", base, logarithm) if base == LOG_BASE:
                text = f"log is to the base {'2' if isinstance(logarithm, Call) else 'e'}"
            case Call("member", (name, kind)) if kind == INTEGERS:
                text = f"{to_text(name)} is an integer"
            case _:
                text = self._narrator.worded.get(said.formula) or to_text(said.formula)
        step, file = self._positions[said.piece] if said.piece else None, said.place.source.file
        premise = Premise(said.place.line, text, (formula,), said.standing, said.defines, step)
        return replace(premise, file=file, is_borrowed=said.is_borrowed)


def _about_matrices(meant: Sequence[Expr], names: Collection[str]) -> Iterator[str]:
    """What a step may lean on that is not understood. The `names` are used among matrices."""
    if any(is_a_root(part) for formula in meant for part in subterms(formula)):
        yield "it may rest on the laws of a matrix's roots"
    for name in sorted(x for x in names if x[0].isupper() and f"{x}'" in names):
        yield f"{name}' may be a transpose"


def _as_meant(formula: Expr, changes: Mapping[Leaf, Sort], among_matrices: bool) -> Expr:
    formula = with_inverse_roots(among_numbers(in_sorts(formula, changes)))
    return with_determinants(formula) if among_matrices else formula


def _bearing(
    own: Sequence[Digest], offered: Mapping[Said, Digest], cited: Sequence[Said]
) -> list[Said]:
    """Definitions of the step's names, statements about its terms, and ranges: the latest first."""
    chosen: set[Said] = set()
    names: set[str] = set()
    keys: set[Key] = set()

    def reach(digest: Digest) -> None:
        names.update(digest.names)
        keys.update(digest.keys, digest.families)

    def take(more: Sequence[Said]) -> None:
        chosen.update(more)
        for said in more:
            reach(offered[said])

    def unfold() -> None:
        while more := [s for s in definitions if s not in chosen and is_used(offered[s].head)]:
            take(more)

    def is_used(head: str | None) -> bool:
        return head is not None and not names.isdisjoint((head, f"{head}'", f"{head}''"))

    def likeness(said: Said) -> float:
        its = offered[said].keys
        return sum(1 + (not isinstance(k, Variable)) for k in its & keys) / (1 + len(its))

    for digest in own:
        reach(digest)
    definitions = [said for said in offered if said.defines]
    latest = [s for s in reversed(list(offered)) if not (offered[s].is_range or s.defines)]
    claims = [said for said in latest if said.piece]
    take([said for said in cited if not said.names.isdisjoint(names)])
    take([said for said in claims[:1] if not said.names.isdisjoint(names)])
    written = {part for digest in own for part in subterms(digest.formula)}
    heads = {x: s for s in reversed(claims) if (x := defined(s.formula)) and x in written}
    take(_values([*own, *(offered[said] for said in chosen)], claims))
    chosen.update([said for said in claims if said in heads.values()][:_MOST_ABOUT])
    unfold()
    within = {
        name for digest in (*own, *map(offered.__getitem__, chosen)) for name in digest.within
    }
    supposed = [s for s in reversed(list(offered)) if offered[s].within and not s.piece]
    tying = [s for s in supposed if offered[s].is_universal and offered[s].within & within]
    within = within.union(*(offered[said].within for said in tying[:_MOST_TYING]))
    take([said for said in supposed if offered[said].within <= within][:_MOST_ABOUT])
    averaged = {n for d in (*own, *map(offered.__getitem__, chosen)) for n in d.averaged}
    laws = (s for s in reversed(list(offered)) if offered[s].averaged and not s.piece)
    take([said for said in laws if not averaged.isdisjoint(offered[said].averaged)][:_MOST_ABOUT])
    unfold()
    subsets = (s for s in reversed(list(offered)) if is_call(s.formula, "subset"))
    take([said for said in subsets if said.names <= names][:_MOST_TYING])
    draws = (s for s in reversed(list(offered)) if offered[s].drawn & names)
    take([said for said in draws if said not in chosen][:_MOST_TYING])
    for most in _MOST_STATEMENTS:
        unfold()
        near = (s for s in latest if s not in chosen and not s.names.isdisjoint(names))
        take(sorted((s for s in near if likeness(s) >= 1 / 3), key=likeness, reverse=True)[:most])
    unfold()
    for _ in range(2):
        ranges = (s for s in offered if s not in chosen and offered[s].is_range and s.names)
        take([s for s in ranges if offered[s].keys & keys or s.names <= names])
        unfold()
    return list({said.formula: said for said in offered if said in chosen}.values())[::-1]


def _values(digests: Sequence[Digest], claims: Sequence[Said]) -> list[Said]:
    """The rows of the latest chains that work out one of the terms, as `Var(X) = ... = 1` does."""
    terms = frozenset().union(*(digest.terms for digest in digests))
    chains: dict[int, list[Said]] = {}
    for said in claims:
        if said.piece and isinstance(said.formula, Relation):
            chains.setdefault(id(said.piece.chain), []).append(said)
    short = (rows for rows in chains.values() if len(rows) <= _MOST_ROWS)
    wanted = [rows for rows in short if children(rows[-1].formula)[0] in terms]
    return [said for rows in wanted[:_MOST_CHAINS] for said in rows]


def _notes(
    known: Knowledge, own: Sequence[Digest], definitions: Sequence[Digest]
) -> Iterator[Letter]:
    """What is noted of the step's names, but for those that a formula defines."""
    explained = {digest.head for digest in definitions}
    for term in (term for digest in (*own, *definitions) for term in digest.keys):
        if isinstance(term, Variable | Apply) and head_name(term) not in explained:
            yield from (known.letter(key(term)), known.letter(head_name(term) or ""))

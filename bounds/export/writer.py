"""Writes proofs as terms for Coq, with a name for each formula that is proved on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from bounds.export import rules
from bounds.export.printing import ARGUMENT, Printer, Unsupported, types_in
from bounds.export.proofs import (
    Assuming,
    Closed,
    Computed,
    Proof,
    Word,
    parameters,
    variables_of,
)
from bounds.kernel.syntax import canonical, whole
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Expr, Variable, free_variables

MOST_CHARACTERS = 2_000_000


@dataclass(slots=True)
class _Scope:
    """The body of one function. Its variables hide those of the scopes around it."""

    outer: "_Scope | None"
    variables: set[Variable] = field(default_factory=set)
    names: dict[Expr, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def find(self, formula: Expr) -> str | None:
        if formula in self.names:
            return self.names[formula]
        is_visible = self.variables.isdisjoint(free_variables(formula))
        return self.outer.find(formula) if self.outer and is_visible else None

    def is_needed_by(self, theorem: Theorem) -> bool:
        variables = free_variables(theorem.conclusion, *theorem.hypotheses)
        found = (self.outer and self.outer.find(canonical(h)) for h in theorem.hypotheses)
        return not (self.variables.isdisjoint(variables) and all(found))

    def binds(self, variable: Variable) -> bool:
        return variable in self.variables or bool(self.outer and self.outer.binds(variable))


class Writer:
    """Writes the proofs of one step. `facts` are the sentences that have to stand before them."""

    def __init__(self, prefix: str, types: dict[Variable, str]) -> None:
        self.facts: list[str] = []
        self._prefix, self._types = prefix, types
        self._printer = Printer("_")
        self._stated: dict[Computed | Closed, str] = {}
        self._numbers = count(1)
        self._characters = 0

    def closed(self, proof: Assuming, types: dict[Variable, str] | None = None) -> str:
        """The term of a proof that depends on nothing around it."""
        around, self._types = self._types, types or self._types
        text = self._function(proof, None)
        self._types = around
        return text

    def _function(self, proof: Assuming, outer: _Scope | None) -> str:
        scope, binders = _Scope(outer, set(proof.variables)), []

        def assume(formula: Expr) -> None:
            scope.names[canonical(formula)] = name = f"H{next(self._numbers)}"
            binders.append(f"({name} : {self._printer.text(formula)})")

        if outer:
            for formula in proof.hypotheses:
                self._provide(free_variables(formula) - scope.variables, outer)
        for variable in proof.variables:
            binders.append(self._printer.binder(variable, self._types))
            if variable.integer:
                assume(whole(variable))
        for formula in proof.hypotheses:
            assume(formula)
        *_, last = (self._proved(each, scope) for each in (*proof.first, proof.body))
        start = f"fun {' '.join(binders)} =>" if binders else ""
        return "({})".format("\n  ".join([start, *scope.lines, last]))

    def _provide(self, variables: frozenset[Variable], scope: _Scope) -> None:
        """A variable that only the inside of a proof mentions may have any value."""
        for variable in variables_of(*(x for x in variables if not scope.binds(x))):
            if not variable.sort.is_number:
                raise Unsupported(f"has an unknown {variable.sort} that only its proof mentions")
            scope.variables.add(variable)
            scope.lines.append(f"let {self._printer.name(variable)} := 0 in")
            if variable.integer:
                scope.names[whole(variable)] = "(whole_IZR 0)"

    def _proved(self, proof: Proof | Theorem, scope: _Scope) -> str:
        claim = canonical(proof.claim if isinstance(proof, Proof) else proof.conclusion)
        self._provide(free_variables(claim), scope)
        if name := scope.find(claim):
            return name
        if isinstance(proof, Theorem):
            while scope.outer and not scope.is_needed_by(proof):  # so that other cases share it
                scope = scope.outer
            for premise in rules.first(proof):
                self._proved(premise, scope)
            return self._proved(rules.translated(proof), scope)
        if self._types and not types_in(claim).items() <= self._types.items():
            raise Unsupported("applies a function in two ways")
        if not proof.words:
            raise Unsupported("rests on something that the exporter lost track of")
        text = " ".join(self._texts(proof.words, scope)).replace(" )", ")")
        self._count(text)
        scope.names[claim] = name = f"H{next(self._numbers)}"
        scope.lines.append(f"let {name} := {text} in")
        return name

    def _count(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MOST_CHARACTERS:
            raise Unsupported(f"has a proof of more than {MOST_CHARACTERS:,} characters")

    def _texts(self, words: tuple[Word, ...], scope: _Scope) -> Iterator[str]:
        for word in words:
            if isinstance(word, str):
                yield word
            elif isinstance(word, Proof | Theorem):
                yield self._proved(word, scope)
            elif isinstance(word, Assuming):
                yield self._function(word, scope)
            elif isinstance(word, Computed | Closed):
                yield self._stated.get(word) or self._state(word)
            elif callable(word):
                yield from self._texts(word(), scope)
            else:
                self._provide(free_variables(word), scope)
                yield self._printer.text(word, ARGUMENT)

    def _state(self, fact: Computed | Closed) -> str:
        if isinstance(fact, Computed):
            letters = f" ({' '.join(fact.letters)} : R)" if fact.letters else ""
            rest = f"{letters} : {fact.statement}.\nProof. computed ({fact.lemma}). Qed."
            self._count(rest)
        else:
            theorem = fact.theorem
            types = types_in(theorem.conclusion, *theorem.hypotheses)
            term = self.closed(Assuming(*parameters(theorem), theorem), types)
            statement = self._printer.sequent(*parameters(theorem), theorem.conclusion)
            rest = f" : {statement}.\nProof. exact {term}. Qed."
        self._stated[fact] = name = f"{self._prefix}_{len(self._stated) + 1}"
        self.facts.append(f"Fact {name}{rest}")
        return name

"""Reads equations among the facts as rules: write this for that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bounds.elaborate.connectives import equal
from bounds.elaborate.steps import ONE
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import as_universal, is_call, is_vague
from bounds.logic.terms import (
    Apply,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
    subterms,
)
from bounds.prover.atoms import is_arithmetic
from bounds.prover.theories.matching import at_values, averaged_in, matched


class Rule(NamedTuple):
    """`fact` says that `head` equals `body`, for all `indices` in some range."""

    fact: Theorem
    indices: tuple[Variable, ...]
    head: Expr
    body: Expr

    def at(self, node: Expr) -> Theorem | None:
        """That the node equals the body, if it is an instance of the head."""
        if type(node) is not type(self.head):
            return None
        if (values := matched(self.head, node, self.indices, {})) is None:
            return None
        try:
            equation = at_values(self.fact, values)
        except Rejected:  # a value is of another sort
            return None
        sides = children(equation.conclusion)
        return equal(node, sides[sides[0] == node], equation) if node in sides else None


@dataclass(frozen=True)
class Definitions:
    """Rules, none of which leads back to its own head."""

    rules: tuple[Rule, ...] = ()

    def plus(self, facts: Sequence[Theorem]) -> "Definitions":
        """These, and the rules that the facts give."""
        for fact in facts:
            if rule := self._rule(fact):
                self = Definitions((*self.rules, rule))
        return self

    def at(self, node: Expr) -> Theorem | None:
        """The first rule's equation for the node. A range is among its hypotheses."""
        return next(filter(None, (rule.at(node) for rule in self.rules)), None)

    def _rule(self, fact: Theorem) -> Rule | None:
        indices, guards, equation = as_universal(fact.conclusion)
        if not (isinstance(equation, Relation) and equation.op == "=") or is_vague(equation):
            return None
        for head, body in ((equation.left, equation.right), (equation.right, equation.left)):
            if indices:
                fits = isinstance(head, Apply | Call) and set(indices) <= set(head.args)
                fits = fits and not (isinstance(head, Call) and indices != head.args[:1])
                fits = fits and not is_arithmetic(head) and not averaged_in(body) & set(indices)
            else:
                fits = isinstance(head, Variable | Apply) and not guards
                is_a_count = is_call(head, "abs") and getattr(body, "term", None) == ONE
                fits = is_call(head, "height") or (fits and not is_call(body, "height"))
                fits |= is_a_count and not guards
            rule = Rule(fact, indices, head, body)
            is_taken = any(
                _overlap(other, head) or _overlap(rule, other.head) for other in self.rules
            )
            if fits and not is_taken and not self._leads_to(rule, body):
                return rule
        return None

    def _leads_to(self, new: Rule, node: Expr) -> bool:
        reached, waiting = [], [node]
        while waiting:
            for part in subterms(waiting.pop()):
                if _overlap(new, part):
                    return True
                for rule in self.rules:
                    is_met = _overlap(rule, part) or (new.indices and _namesakes(rule.head, part))
                    if is_met and rule not in reached:
                        reached.append(rule)
                        waiting.append(rule.body)
        return False


def _overlap(rule: Rule, node: Expr) -> bool:
    return _namesakes(rule.head, node) if rule.indices else rule.head == node


def _namesakes(a: Expr, b: Expr) -> bool:
    if isinstance(a, Call) and isinstance(b, Call):
        return (a.function, a.args[1:]) == (b.function, b.args[1:])
    if not (isinstance(a, Apply) and isinstance(b, Apply)):
        return False
    are_alike = is_call(a.head, "grad") == is_call(b.head, "grad")
    return are_alike and free_variables(a.head) == free_variables(b.head)

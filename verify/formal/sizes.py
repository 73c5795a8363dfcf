"""Writes `Sizes.v` from the catalogue, so that the theorems are about the sizes that we report.

`python -m verify.formal.sizes` renews the shipped copy. `audit --coq` never reads that copy.
"""

from pathlib import Path

from bounds.logic.terms import Binary, Call, Expr, Negation, Number, Variable
from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.parameters import expression

_HEADER = """\
(** The sample sizes. This file is generated from the catalogue by sizes.py. *)

From Coq Require Import Reals.
From NoisyPAC Require Import Numbers.
Open Scope R_scope.
"""
_SUM, _PRODUCT, _POWER, _CALL, _ATOM = range(5)
_LEVELS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}


def source() -> str:
    """The text of `Sizes.v`."""
    noisy = "N eps delta eta"
    definitions = (
        ("theorem_1_size", "N eps delta", entries.THEOREM_1.formula),
        ("theorem_2_size", noisy, entries.THEOREM_2.formula),
        ("chernoff_size", noisy, entries.CHERNOFF.formula),
        ("corollary_size", noisy, entries.CHERNOFF_COROLLARY.formula),
        ("e_guess", "r", entries.E_GUESS),
        ("e_margin", "r", entries.E_MARGIN),
        ("e_round_size", "N delta r", entries.E_ROUND_SIZE.formula),
        ("e_rounds", "eta", entries.E_ROUNDS.formula),
    )
    return _HEADER + "".join(
        f"\nDefinition {name} ({parameters} : R) : R :=\n  {_term(expression(formula))}.\n"
        for name, parameters, formula in definitions
    )


def _term(node: Expr, least: int = _SUM) -> str:
    """The term in Coq's notation, in brackets if it binds less tightly than `least`."""
    text, level = _bare(node)
    return text if level >= least else f"({text})"


def _bare(node: Expr) -> tuple[str, int]:
    match node:
        case Number(value) if value.denominator == 1:
            return str(value), _ATOM
        case Number(value):
            return f"{value.numerator} / {value.denominator}", _PRODUCT
        case Variable(name):
            return name, _ATOM
        case Negation(operand):
            return f"- {_term(operand, _CALL)}", _SUM
        case Binary("^", base, Number(power)) if power.denominator == 1:
            return f"{_term(base, _CALL)} ^ {power}", _POWER
        case Binary("^", base, power):
            return f"Rpower {_term(base, _ATOM)} {_term(power, _ATOM)}", _CALL
        case Binary(op, left, right):
            level = _LEVELS[op]
            return f"{_term(left, level)} {op} {_term(right, level + 1)}", level
        case Call("ln" | "log2" | "exp" | "sqrt" | "ceil" as function, (argument,)):
            return f"{function} {_term(argument, _ATOM)}", _CALL
    raise ValueError(f"{node} has no counterpart in Numbers.v")


if __name__ == "__main__":
    Path(__file__).with_name("Sizes.v").write_text(source(), encoding="utf-8")

"""Printers of formulas. A comparison, printed as text or as LaTeX, reads back as the same tree."""

from bounds.language.printing.latex import to_latex
from bounds.language.printing.mathml import to_mathml
from bounds.language.printing.text import to_text

__all__ = ["to_latex", "to_mathml", "to_text"]

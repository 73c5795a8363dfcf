"""Printers of formulas. What `to_text` and `to_latex` print reads back as the same tree."""

from bounds.language.printing.text import to_text

__all__ = ["to_text"]

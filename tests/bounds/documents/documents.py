"""Helpers for the tests of the document reader."""

from bounds.documents.reader import read_document
from bounds.language.derivation import Assume, Given, Unreadable

DECLARED = "% pac: real a, b, c, x, y, p, eps, delta, eta_b, gap; int n, m, N\n"


def steps(body, **options):
    """The steps of a document whose first line declares the usual names."""
    entries = read_document(DECLARED + body, **options).entries
    return [entry for entry in entries if not isinstance(entry, Assume | Given)]


def readings(body, **options):
    """How each step was read: `?` if it was not, and with a `~` before it if it has a caveat."""
    return [
        "?" if isinstance(step, Unreadable) else "~" * bool(step.caveat) + step.text
        for step in steps(body, **options)
    ]


def aligned(rows):
    return readings(f"\\begin{{align*}}\n{rows}\n\\end{{align*}}")

"""What a reader grants where a text is silent. A proof that needs any of it is `conditional`.

`usual.about_terms` gathers it for a step. docs/theories.md lists each condition.
"""

from typing import TypeAlias

from bounds.logic.terms import Expr

Meaning: TypeAlias = tuple[str, Expr]
"""A condition in words, and as a formula."""

"""Keeps working the reduction files that import from `reductions.gadgets`.

A shipped reduction is a model for a submission, and copies of them name this package.
"""

from reductions.problems import gadgets
from reductions.problems.gadgets import GADGETS, route

__all__ = ["GADGETS", "route"]
__path__ = gadgets.__path__

"""Minimum disagreement as CNF and as weighted MaxSAT. Variable j of a sample is literal j + 1."""

from reductions.encoding.disagreement import cnf, wcnf
from reductions.encoding.formula import Formula

__all__ = ["Formula", "cnf", "wcnf"]

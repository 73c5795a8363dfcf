"""Twelve NP-complete problems, and a base for more.

An instance holds its data, checks a solution, and finds one. `gadgets` has the reductions between
the problems, `instances` reads their files, and `trace` carries an instance along a chain.
"""

from reductions.problems.clique import Clique
from reductions.problems.custom import CustomProblem
from reductions.problems.dominating_set import DominatingSet
from reductions.problems.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.hitting_set import HittingSet
from reductions.problems.independent_set import IndependentSet
from reductions.problems.minimum_disagreement import MinimumDisagreement
from reductions.problems.sat import SAT
from reductions.problems.set_cover import SetCover
from reductions.problems.subset_sum import SubsetSum
from reductions.problems.three_colouring import ThreeColouring
from reductions.problems.three_sat import ThreeSAT
from reductions.problems.vertex_cover import VertexCover

__all__ = [
    "SAT",
    "Clique",
    "CustomProblem",
    "DominatingSet",
    "HamiltonianCycle",
    "HittingSet",
    "IndependentSet",
    "MinimumDisagreement",
    "SetCover",
    "SubsetSum",
    "ThreeColouring",
    "ThreeSAT",
    "VertexCover",
]

"""Nine NP-complete problems. An instance holds its data, checks a solution, and finds one."""

from reductions.problems.clique import Clique
from reductions.problems.hitting_set import HittingSet
from reductions.problems.independent_set import IndependentSet
from reductions.problems.minimum_disagreement import MinimumDisagreement
from reductions.problems.sat import SAT
from reductions.problems.set_cover import SetCover
from reductions.problems.three_colouring import ThreeColouring
from reductions.problems.three_sat import ThreeSAT
from reductions.problems.vertex_cover import VertexCover

__all__ = [
    "SAT",
    "Clique",
    "HittingSet",
    "IndependentSet",
    "MinimumDisagreement",
    "SetCover",
    "ThreeColouring",
    "ThreeSAT",
    "VertexCover",
]

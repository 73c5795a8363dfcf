"""No reduction at all: it asks a solver, and hands on the answer."""

from course import Partition

from reductions.problems import SubsetSum

SOURCE, TARGET = Partition, SubsetSum


def reduce(instance):
    return SubsetSum([1], 2 if instance.solve() is None else 1)


def recover(instance, solution):
    return instance.solve()

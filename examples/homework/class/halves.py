"""A wrong reduction from Partition to Subset Sum."""

from course import Partition

from reductions.problems import SubsetSum

SOURCE, TARGET = Partition, SubsetSum


def reduce(instance):
    return SubsetSum(instance.numbers, sum(instance.numbers) // 2)


def recover(instance, solution):
    return solution

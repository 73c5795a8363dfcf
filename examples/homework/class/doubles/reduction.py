"""Partition to Subset Sum. Doubling the numbers keeps an odd total from being rounded."""

from course import Partition

from reductions.problems import SubsetSum

SOURCE, TARGET = Partition, SubsetSum


def reduce(instance):
    return SubsetSum([2 * number for number in instance.numbers], sum(instance.numbers))


def recover(instance, solution):
    return solution

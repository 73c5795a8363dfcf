"""Reads an instance of an NP problem from a file: a graph, a CNF, or a family of sets."""

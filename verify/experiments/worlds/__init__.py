"""The hidden side of a trial, one module per kind of class.

A world draws the target, hands the learner an oracle, and judges what the learner returns.
"""

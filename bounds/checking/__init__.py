"""Checks whole derivations: which steps there are, who works on them, and for how long.

`in_setting` judges one step of a paper. It takes a few premises from `choices`, and what goes
without saying from `granted`. If the step fails, `slips`, `model_slips` and `near_misses`
tell a slip from a gap, and `echoes` keeps one slip from being reported twice.
"""

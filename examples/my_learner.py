"""A learner for `noisypac simulate` and `noisypac compare`.

It asks about a random point on which the live rules still differ, until those points have a
mass below eps.
"""


def learn(oracle, task):
    rules = task.rules
    live = rules.prior > 0
    while rules.mass(disputed := rules.disputed(live)) >= task.eps:
        point = oracle.coins.choice(disputed.nonzero()[0])
        live &= rules.column(point) == oracle.label(point)
    return live

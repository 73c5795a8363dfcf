"""A passive learner on the sphere, to measure the active ones against.

It has no stopping rule of its own: a referee stops it as soon as it is within eps. So it cannot
fail, and its counts are lower than those of any passive learner that must stop by itself.
"""

import numpy as np
from scipy.optimize import nnls

from verify.experiments.arrays import Reals
from verify.experiments.classes.sphere import Sphere, unit
from verify.experiments.task import Failure, Learner, Task
from verify.experiments.worlds.sphere import SphereOracle


def learn(oracle: SphereOracle, task: Task[Sphere]) -> Reals:
    """Label a quarter more points at a time, until the widest-margin separator will do."""
    examples = oracle.signed(oracle.draw(1))
    while not oracle.referee_accepts(v := widest_margin(examples), task.eps):
        examples = np.vstack([examples, oracle.signed(oracle.draw(len(examples) // 4 + 1))])
    return v


def widest_margin(examples: Reals) -> Reals:
    """The unit v with the greatest least v.x: the direction of their hull's nearest point to 0."""
    system = np.vstack([examples.T, np.ones(len(examples))])
    shares, _ = nnls(system, np.eye(len(system))[-1], maxiter=100 * len(system))
    return unit(shares @ examples)


def _seconds(task: Task[Sphere]) -> float:
    d = task.rules.dimension
    return 2e-3 + 1e-7 * d * d * (1 + d / 4) / task.eps


refereed_passive = Learner("passive", learn, Failure.DISTANCE, _seconds, classes=(Sphere,))

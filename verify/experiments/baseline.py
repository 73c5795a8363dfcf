"""A passive learner on the sphere, to measure the active ones against.

The separators are not finitely many, so Theorem 1 gives no sample size for them all. Instead, the
k-th hypothesis is tried on fresh examples: as many as Theorem 1 asks for one rule, at a confidence
of delta/(k(k+1)). Those confidences add up to delta.
"""

from itertools import count

import numpy as np
from scipy.optimize import nnls

from bounds.sizes.catalogue.entries import THEOREM_1
from verify.experiments.arrays import Reals
from verify.experiments.classes.sphere import Sphere, unit
from verify.experiments.task import Failure, Learner, Task
from verify.experiments.worlds.sphere import SphereOracle


def learn(oracle: SphereOracle, task: Task[Sphere]) -> Reals:
    """Label every point, until the widest-margin separator gets a whole fresh sample right."""
    examples = oracle.signed(oracle.draw(1))
    for k in count(1):
        v = widest_margin(examples)
        size = task.sample_size(THEOREM_1, N=1, delta=task.delta / (k * (k + 1)))
        fresh = oracle.signed(oracle.draw(size))
        if (fresh @ v > 0).all():
            break
        examples = np.vstack([examples, fresh])
    return v


def widest_margin(examples: Reals) -> Reals:
    """The unit v with the greatest least v.x: the direction of their hull's nearest point to 0."""
    system = np.vstack([examples.T, np.ones(len(examples))])
    shares, _ = nnls(system, np.eye(len(system))[-1], maxiter=100 * len(system))
    return unit(shares @ examples)


def _seconds(task: Task[Sphere]) -> float:
    d = task.rules.dimension
    return 1e-3 + 1e-7 * d**2 * (4 + d) / float(task.eps)


LEARNER = Learner("passive", learn, Failure.DISTANCE, _seconds, classes=(Sphere,))

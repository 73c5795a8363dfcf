"""A user's own learner: its file, and the reading of what it returns."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.errors import LearnerError, RequestError
from verify.experiments.arrays import Flags, Reals
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.geometric import Thresholds
from verify.experiments.classes.sphere import Sphere, unit
from verify.experiments.sealing import sealed
from verify.experiments.task import Failure, Learner, Noise, Task
from verify.experiments.worlds.finite import Ambiguous, FiniteWorld, Labelling, Output

FAILURES = {"distance": Failure.DISTANCE, "excess": Failure.EXCESS, "exact": Failure.MISLABEL}
RETURNS = ("rules", "labels")


def own_learner(
    name: str,
    learn: Callable[[Any, Any], Any],
    failure: object = "distance",
    returns: object = None,
    *,
    sphere: bool = False,
) -> Learner:
    """`learn` as a learner of finite classes, under any noise, and of the `sphere` if it is set."""
    if not isinstance(failure, str) or failure not in FAILURES:
        raise RequestError(f"failure is {failure!r}; expected one of {', '.join(FAILURES)}")
    if returns is not None and returns not in RETURNS:
        raise RequestError(f"returns is {returns!r}; expected {' or '.join(RETURNS)}")
    classes = (FiniteClass, Sphere) if sphere else (FiniteClass,)
    reader = _Reader(learn, None if returns is None else str(returns))
    return Learner(name, reader, FAILURES[failure], _seconds, classes, tuple(Noise))


def learner_in(path: str) -> Learner:
    """The function `learn` of a Python file, or its only function, or a `LEARNER` like ours."""
    file = _File(path, Path(path).read_bytes())
    names = vars(_module(file))
    if isinstance(ours := names.get("LEARNER"), Learner):
        learn, seconds = (_Function(file, "LEARNER", part) for part in ("learn", "seconds"))
        return replace(ours, name=path, learn=learn, seconds=seconds)
    defined = [
        name
        for name, value in names.items()
        if isfunction(value) and value.__module__ == names["__name__"] and name[0] != "_"
    ]
    chosen = [name for name in ("learn", "learner") if callable(names.get(name))]
    if not chosen and len(defined) != 1:
        raise RequestError(f"{path} has no learner; expected a function learn(oracle, task)")
    return own_learner(
        path,
        _Function(file, (chosen or defined)[0]),
        names.get("FAILURE", "distance"),
        names.get("RETURNS"),
        sphere=names.get("SPHERE") is True,
    )


def _seconds(task: Task[Any]) -> float:
    """A guess, since a measured time would make the batches, and so the result, vary."""
    one_pass = task.rules.pass_seconds if isinstance(task.rules, FiniteClass) else 0
    return 5e-3 + 20 * one_pass


@dataclass(frozen=True)
class _File:
    """A learner's file. Its text travels with the trials, since a worker may not have it."""

    path: str
    source: bytes = field(repr=False)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keep what it prints out of the report, and say at which of its lines it raised."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except RequestError:  # the oracle refused
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f":{frame.lineno}" for frame in frames if frame.filename == self.path]
            place = self.path + "".join(lines[-1:])
            raise LearnerError(f"{place}: {type(error).__name__}: {error}") from error


@cache
def _module(file: _File) -> ModuleType:
    module = ModuleType(f"_learner_{Path(file.path).stem}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module
    sys.path.append(str(Path(file.path).resolve().parent))
    with file.running():
        exec(compile(file.source, file.path, "exec"), vars(module))
    return module


@dataclass(frozen=True)
class _Function:
    """A function of a file, or one `part` of an object there, in a form that can be pickled."""

    file: _File
    name: str
    part: str = "__call__"

    def __call__(self, *arguments: object) -> Any:
        with self.file.running():
            return getattr(getattr(_module(self.file), self.name), self.part)(*arguments)


@dataclass(eq=False)
class _Reader:
    """Runs a learner, and reads what it returns as rules, or as a label for each point."""

    learn: Callable[[Any, Any], Any]
    returns: str | None
    probed: bool = False

    def __call__(self, oracle: object, task: Task[Any]) -> Output | Reals:
        returned = self.learn(oracle, task)
        values, rules = _array(returned), task.rules
        if isinstance(rules, Sphere):
            return _normal(returned, values, rules)
        flags, labels = _as_rules(values, rules), _as_labels(values, rules)
        if flags is not None and labels is not None and not (self.returns or self.probed):
            self.returns, self.probed = self._probe(task), True
        if flags is not None and self.returns != "labels":
            return flags if labels is None or self.returns else Ambiguous(flags, labels)
        if labels is not None and (self.returns != "rules" or self.probed):
            return labels
        raise LearnerError(
            f"the learner returned {_brief(returned)}; expected a rule's number from 0 to "
            f"{len(rules) - 1}, several such numbers, a Boolean flag for each of the "
            f"{len(rules):,} rules, or a label for each of the {rules.points:,} points"
        )

    def _probe(self, task: Task[FiniteClass]) -> str | None:
        """What the learner returns on a class whose rules and points differ in number."""
        line = Thresholds(13 if task.rules.points in (11, 12) else 11)
        other = replace(task, rules=line)
        world = FiniteWorld(other, Noise.FLIP, np.random.default_rng(0))
        try:
            values = _array(self.learn(sealed(world.oracle), other))
        except Exception:  # it was written for one class
            return None
        if _as_labels(values, line) is not None:
            return "labels"
        fixed_length = values.shape == (task.rules.points,)
        return "rules" if _as_rules(values, line) is not None and not fixed_length else None


def _array(returned: object) -> NDArray[Any]:
    loose = isinstance(returned, Iterable) and not isinstance(returned, np.ndarray | dict)
    try:
        return np.asarray(list(returned) if loose else returned)  # type: ignore[call-overload]
    except ValueError:
        return np.asarray(None)


def _as_rules(values: NDArray[Any], rules: FiniteClass) -> Flags | None:
    count = len(rules)
    if values.dtype == bool and values.shape == (count,):
        return values
    if values.size and (values.dtype.kind not in "iu" or values.min() < 0 or values.max() >= count):
        return None
    return np.bincount(values.ravel().astype(np.int64), minlength=count) > 0


def _as_labels(values: NDArray[Any], rules: FiniteClass) -> Labelling | None:
    if values.shape != (rules.points,) or values.dtype.kind not in "biuf":
        return None
    binary = np.isin(values, (0, 1)).all() or np.isin(values, (-1, 1)).all()
    return Labelling(values > 0) if binary else None


def _normal(returned: object, values: NDArray[Any], sphere: Sphere) -> Reals:
    numeric = values.shape == (sphere.dimension,) and values.dtype.kind in "iuf"
    if not (numeric and np.isfinite(values).all() and values.any()):
        raise LearnerError(
            f"the learner returned {_brief(returned)}; expected a normal vector of "
            f"{sphere.dimension} numbers, not all 0"
        )
    return unit(values / np.abs(values).max())


def _brief(returned: object) -> str:
    text = repr(returned)
    return text if len(text) <= 80 else f"{text[:77]}..."

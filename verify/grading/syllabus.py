"""The problems that a submission may name, and whether it names the right two. For a child only."""

import inspect
import sys
import traceback
from dataclasses import is_dataclass
from importlib.machinery import SourceFileLoader
from itertools import islice
from pathlib import Path
from types import ModuleType

from reductions.errors import DataError
from reductions.problems.catalogue import PROBLEMS, problem_named
from reductions.problems.problem import AnyProblem, Problem
from reductions.problems.solving import Meter, TooHardError
from verify.errors import RequestError
from verify.grading.job import Assignment
from verify.grading.results import FaultError

Kind = type[AnyProblem]

_EXAMPLES_CHECKED = 300
_CANDIDATES_CHECKED = 1024


class Syllabus:
    """The teacher's problems and the shipped ones, with the assignment's two among them."""

    def __init__(self, assignment: Assignment) -> None:
        self.own = _problems_in(assignment.problems) if assignment.problems else []
        self.problems = [*self.own, *PROBLEMS]
        try:
            self.source, self.target = (
                name and problem_named(name, self.problems)
                for name in (assignment.source, assignment.target)
            )
        except DataError as error:
            raise RequestError(str(error)) from None

    def meaning(self, kind: Kind) -> Kind | None:
        """The known problem that this class is, or is derived from."""
        return next((base for base in kind.__mro__ if base in self.problems), None)

    def admit(self, source: Kind, target: Kind) -> list[str]:
        """Refuse a submission for other problems than those set, and give any warnings."""
        warnings = []
        for role, kind, asked in ("SOURCE", source, self.source), ("TARGET", target, self.target):
            known = self.meaning(kind)
            if known and (changed := _overridden(kind, known)):
                detail = f"{role} is a subclass of {known.__name__} that redefines {changed}"
                raise FaultError("wrong-problem", f"{detail}; use the class itself")
            if asked and known is not asked:
                named = known.name if known else f"a class of its own, {kind.__name__}"
                detail = f"{role} is {named}, and the assignment asks for {asked.name}"
                raise FaultError("wrong-problem", detail)
            if not known:
                if mistake := inconsistency(kind):
                    raise FaultError("wrong-problem", f"{role} is no sound problem: {mistake}")
                warnings.append(f"{role} is judged by the submission's own definition")
        return warnings


def _overridden(kind: Kind, known: Kind) -> str:
    added = (base for base in kind.__mro__ if base not in known.__mro__)
    names = {name for base in added for name in vars(base) if hasattr(known, name)}
    meant = (name for name in names if name[0] != "_" or callable(getattr(known, name)))
    return ", ".join(sorted(set(meant) - {"__repr__", "__str__"}))


def _problems_in(path: Path) -> list[Kind]:
    """Import the teacher's file under its own name, so that no copy of it can take its place."""
    name = path.stem
    if not name.isidentifier() or name in {*sys.modules, *sys.stdlib_module_names, "submission"}:
        raise RequestError(f"{path}: submissions could not import it as {name!r}; rename the file")
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))
    try:
        SourceFileLoader(name, str(path)).exec_module(module)
    except (Exception, SystemExit) as error:
        raise RequestError(f"{path}: {_described(error, str(path))}") from None
    finally:
        sys.path.pop()
    found = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Problem) and value.__module__ == name
    ]
    if not found:
        raise RequestError(f"{path}: the file defines no subclass of CustomProblem")
    # An unfinished class is a base if others derive from it, and otherwise a mistake to report.
    return [kind for kind in found if not (inspect.isabstract(kind) and kind.__subclasses__())]


def inconsistency(kind: Kind) -> str | None:
    """What is wrong with the definition of a problem, as far as its examples show."""
    if inspect.isabstract(kind):
        return f"it does not define {', '.join(sorted(kind.__abstractmethods__))}"
    if not is_dataclass(kind):
        return "it needs @dataclass, with the parts of an instance as its fields"
    if kind.choices is Problem.choices and kind.candidates is Problem.candidates:
        return "it defines neither choices nor candidates"
    if any(kind.name == shipped.name and issubclass(kind, shipped) for shipped in PROBLEMS):
        return f"it needs a name of its own in place of {kind.name!r}"
    answers = set()
    try:
        examples = list(kind.small())
        for instance in examples[:: 1 + len(examples) // _EXAMPLES_CHECKED]:
            if mistake := _disagreement(instance):
                return f"on {instance.data()}, {mistake}"
        for instance in examples:
            answers.add(next(instance.solutions(Meter(3000)), None) is not None)
            if len(answers) == 2:
                return None
    except TooHardError:
        return "an example is too large to decide; make it smaller, or define cnf"
    except Exception as error:
        return _described(error, getattr(sys.modules[kind.__module__], "__file__", ""))
    return f"none of its examples is a {'no' if True in answers else 'yes'}-instance"


def _disagreement(instance: AnyProblem) -> str | None:
    """Hold the solutions that are found, perhaps from `cnf`, to `flaw`."""
    found = list(islice(instance.solutions(Meter(3000)), _CANDIDATES_CHECKED))
    for candidate in islice(instance.candidates(), _CANDIDATES_CHECKED):
        flaw = instance.flaw(candidate)
        if flaw is not None and not (isinstance(flaw, str) and flaw):
            return f"flaw returns {flaw!r}; expected None for a solution, and otherwise a reason"
        if flaw is None and len(found) < _CANDIDATES_CHECKED and candidate not in found:
            return f"flaw accepts {candidate}, and cnf rules it out"
    for solution in found:
        if flaw := instance.flaw(solution):
            return f"cnf allows {solution}, and flaw says: {flaw}"
    return None


def _described(error: BaseException, file: str) -> str:
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    said = traceback.format_exception_only(error)[-1].strip()[:300]
    return f"line {line}: {said}" if line else said

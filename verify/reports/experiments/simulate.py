"""The result of `simulate`."""

from dataclasses import asdict

from rich.console import RenderableType
from rich.text import Text

from bounds.sizes.probability.digits import brief
from verify.experiments.classes.boolean import Cnf, Monomials
from verify.experiments.classes.geometric import Line
from verify.experiments.classes.sphere import Sphere, SphereCover
from verify.experiments.simulation import Simulation
from verify.experiments.statistics import BinomialTest, Spread
from verify.experiments.task import ConceptClass
from verify.reports.rules.optimum import counted
from verify.reports.terminal import fields, verdict


def data(result: Simulation) -> dict[str, object]:
    """The JSON object."""
    experiment, test = result.experiment, result.test
    task = experiment.task
    return {
        "learner": experiment.learner.name,
        "class": described(task.rules),
        "eps": str(task.eps),
        "delta": str(task.delta),
        "eta": str(task.eta),
        "noise": str(experiment.noise),
        "seed": result.seed,
        "trials": test.trials,
        "failure": str(experiment.learner.failure),
        "failures": test.failures,
        "rate": test.failures / test.trials if test.trials else None,
        "interval": test.interval,
        "level": test.level,
        "p_value": test.p_value,
        "verdict": result.verdict,
        "conclusive": test.conclusive,
        "labels": result.labels and asdict(result.labels),
        "points": result.points and asdict(result.points),
        "stopped": result.stopped,
        "notes": _notes(result),
    }


def terminal(result: Simulation) -> RenderableType:
    """The verdict, the counts behind it, and what it does not mean."""
    experiment, test = result.experiment, result.test
    task = experiment.task
    noise = f"eta = {brief(task.eta)} ({experiment.noise})" if task.eta else "no noise"
    rows: list[tuple[str, RenderableType]] = [
        ("learner", experiment.learner.name),
        ("class", described(task.rules)),
        ("setting", f"eps = {brief(task.eps)}, delta = {brief(task.delta)}, {noise}"),
        ("failure", str(experiment.learner.failure)),
    ]
    if result.labels and result.points:
        low, high = test.interval
        rate, confidence = test.failures / test.trials, 100 * (1 - 2 * test.level)
        rows += [
            ("failures", f"{test.failures:,} of {test.trials:,} trials, a rate of {rate:.4g}"),
            ("interval", f"{low:.4g} to {high:.4g} (exact, {confidence:.12g}% confidence)"),
            ("labels", _spread(result.labels)),
            ("points", _spread(result.points)),
        ]
    rows.append(("verdict", Text.assemble(verdict(result.verdict), f": {_reading(test)}")))
    return fields(rows + [("note", note) for note in _notes(result)])


def described(rules: ConceptClass) -> str:
    """A class in a few words."""
    match rules:
        case Sphere():
            return f"separators through the origin, on the sphere in {rules.dimension} dimensions"
        case Monomials():
            return f"monomials in {rules.variables} variables"
        case Cnf():
            count = rules.clause_count
            return (
                f"{rules.width}-CNF in {rules.variables} variables, of {count:,} possible clauses"
            )
        case Line():
            return described(rules.listed())
    size = f"{counted(len(rules), 'rule')} on {counted(rules.points, 'point')}"
    return f"a finite cover of the sphere, {size}" if isinstance(rules, SphereCover) else size


def _spread(spread: Spread) -> str:
    if spread.min == spread.max:
        return f"{spread.min:,} in every trial"
    return (
        f"median {spread.median:,}, quartiles {spread.lower_quartile:,} and "
        f"{spread.upper_quartile:,}, range {spread.min:,} to {spread.max:,}"
    )


def _reading(test: BinomialTest) -> str:
    if test.trials == 0:
        return "no trial finished"
    if test.rejects:
        p = f"p = {test.p_value:.2g}" if test.p_value else "p < 1e-300"
        return f'a binomial test rejects "failure <= delta" at level {test.level:g} ({p})'
    if test.conclusive:
        return f"the failure probability is below delta, at level {test.level:g}"
    return (
        f"not refuted at level {test.level:g}, but the trials were too few to tell, since the "
        "interval holds delta. Raise --trials"
    )


def _notes(result: Simulation) -> list[str]:
    experiment, notes = result.experiment, []
    if experiment.task.samples is not None:
        notes.append("--samples replaced the sample size that carries the guarantee.")
    if experiment.task.eta and experiment.noise in experiment.learner.tolerates:
        notes.append(f"The learner's guarantee does not extend to {experiment.noise} noise.")
    if result.stopped:
        notes.append(f"Stopped early ({result.stopped}): these are the finished trials.")
    return notes

"""`noisypac compare`"""

from fractions import Fraction
from pathlib import Path

import click

from verify.cli.options import Exact, Whole, html_option, json_option, seed_option
from verify.cli.output import Status, emit, warn
from verify.cli.trial_options import chosen_learner, counting, jobs_option, scheduler_option


@click.command("compare")
@click.option("--dim", type=Whole(2), help="The dimension d of the sphere. Default: 2.")
@click.option(
    "--class", "class_name", metavar="CLASS", help="Another class, such as rectangles:16."
)
@click.option(
    "--learner",
    "learners",
    metavar="NAME|FILE.py",
    multiple=True,
    help="A learner of `simulate`, passive, or your own; may be repeated. Default: qbc, "
    "perceptron (on the sphere), a2, tda and passive.",
)
@click.option(
    "--eps",
    type=Exact(),
    multiple=True,
    default=[f"2^-{power}" for power in range(3, 8)],
    help="An error to measure at; may be repeated. Default: 1/8, 1/16, ..., 1/128.",
)
@click.option(
    "--delta", type=Exact(), default="0.1", show_default=True, help="The failure rate allowed."
)
@click.option("--trials", type=Whole(1), help="Trials a cell. Default: 21, or down to 7 if slow.")
@seed_option
@jobs_option
@scheduler_option
@html_option
@json_option
def command(
    dim: int | None,
    class_name: str | None,
    learners: tuple[str, ...],
    eps: tuple[Fraction, ...],
    delta: Fraction,
    trials: int | None,
    seed: int,
    jobs: int,
    scheduler: str | None,
    html: Path | None,
    as_json: bool,
) -> Status:
    """Measure the points and labels that active learners use.

    QBC, the perceptron, A², TDA and a passive learner run without noise on the unit sphere, and
    their medians, with intervals, stand beside their published formulas. A² and TDA run on a
    finite cover of the sphere, and a cell says so where that is too large.

    \b
    Example:
      noisypac compare --dim 3 --html compare.html
    """
    from verify.experiments.classes.names import class_named
    from verify.experiments.comparison import compare, passive_learner
    from verify.experiments.workers import hire

    if class_name is not None and dim is not None:
        raise click.UsageError("--dim D stands for --class sphere:D; give one of them")
    name = f"sphere:{dim or 2}" if class_name is None else class_name
    rules = class_named(name, None, warn)
    chosen = [
        passive_learner(rules) if typed.lower() == "passive" else chosen_learner(typed, "passive")
        for typed in dict.fromkeys(learners)
    ]
    with counting("measuring", "cells") as progress, hire(jobs, scheduler) as workers:
        result = compare(
            name,
            rules,
            eps,
            delta,
            learners=chosen,
            trials=trials,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    emit(result, as_json=as_json, html=html)
    if any(cell.refuted for row in result.rows for cell in row.cells):
        return Status.FAILED
    return Status.UNDECIDED if result.stopped else Status.OK

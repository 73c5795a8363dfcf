"""`noisypac simulate`"""

from fractions import Fraction

import click

from verify.cli.options import Exact, Whole, json_option, seed_option
from verify.cli.output import Status, emit, warn
from verify.cli.trial_options import chosen_learner, counting, jobs_option, scheduler_option
from verify.learners import NAMES


@click.command("simulate", epilog="\b\nLearners:\n" + "\n".join(f"  {name}" for name in NAMES))
@click.argument("learner")
@click.option(
    "--class",
    "class_name",
    metavar="CLASS",
    required=True,
    help="two-rules, thresholds:N, intervals:N, rectangles:G, monomials:n, cnf:n:k, sphere:d, "
    "or a file with a 0/1 table of rules by points.",
)
@click.option("--eps", type=Exact(), required=True, help="The error allowed.")
@click.option("--delta", type=Exact(), required=True, help="The failure probability allowed.")
@click.option("--eta", type=Exact(), default="0", show_default=True, help="The rate of noise.")
@click.option(
    "--noise",
    type=click.Choice(("flip", "persistent", "adversarial"), case_sensitive=False),
    help="Default: flip, or persistent for tda.",
)
@click.option("--samples", type=Whole(0), help="A passive learner's sample size.")
@click.option("--trials", type=Whole(1), help="Default: 1000, or fewer if they are slow.")
@click.option(
    "--level",
    type=Exact(),
    default="0.001",
    show_default=True,
    help="The greatest chance of refuting a guarantee that holds.",
)
@seed_option
@jobs_option
@scheduler_option
@json_option
def command(
    learner: str,
    class_name: str,
    eps: Fraction,
    delta: Fraction,
    eta: Fraction,
    noise: str | None,
    samples: int | None,
    trials: int | None,
    level: Fraction,
    seed: int,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
) -> Status:
    """Run a learner many times, and test its guarantee.

    LEARNER is one of the names below, or a Python file with a function learn(oracle, task).
    Each trial draws a target from the class. The verdict is "refuted" only if a binomial test
    rejects "the failure probability is at most delta". Ctrl-C reports the finished trials.

    \b
    Example:
      noisypac simulate a2 --class thresholds:64 --eps 0.02 --delta 0.1 --eta 0.01
    """
    from verify.experiments.classes.names import class_named
    from verify.experiments.simulation import simulate
    from verify.experiments.task import Noise, Task
    from verify.experiments.trials import prepare
    from verify.experiments.workers import hire

    if not 1e-100 <= level < Fraction(1, 2):
        raise click.BadParameter("it must be from 1e-100 to below 1/2", param_hint="'--level'")
    task = Task(class_named(class_name, eps, warn), eps, delta, eta, samples)
    experiment = prepare(chosen_learner(learner), task, Noise(noise) if noise else None)
    with hire(jobs, scheduler) as workers:
        with counting("simulating", "trials") as progress:
            result = simulate(
                experiment,
                trials,
                seed=seed,
                level=float(level),
                workers=workers,
                progress=progress,
            )
        # After Ctrl-C the workers finish their batches, and the report need not wait for that.
        emit(result, as_json=as_json)
    if result.verdict == "refuted":
        return Status.FAILED
    return Status.UNDECIDED if result.stopped else Status.OK

"""`noisypac reduce`: an instance's way down to Theorem 4, and its solution's way back."""

from pathlib import Path

import click

from verify.cli.options import Seconds, Whole, html_option, json_option
from verify.cli.output import Status, emit, warn


@click.command("reduce", short_help="Solve a graph or a CNF by reducing it to Theorem 4.")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("-k", type=Whole(), help="The bound on the solution's size. Default: find the best.")
@click.option(
    "--from",
    "problem",
    metavar="PROBLEM",
    help="vertex-cover (the default for a graph), independent-set, clique, 3-colouring, sat, "
    "3-sat, set-cover, hitting-set, dominating-set, hamiltonian-cycle or subset-sum.",
)
@click.option(
    "--to", "goal", metavar="PROBLEM", help="Explain the way to this problem, not to Theorem 4."
)
@click.option("--complement", is_flag=True, help="Use the complement of the graph.")
@click.option("--time-limit", type=Seconds(), help="Stop the solver then, and give its bounds.")
@html_option
@json_option
def command(
    file: str,
    k: int | None,
    problem: str | None,
    goal: str | None,
    complement: bool,
    time_limit: float | None,
    html: Path | None,
    as_json: bool,
) -> Status:
    """Reduce FILE to Minimum Disagreement, solve that, and map the solution back.

    FILE is a DIMACS graph or CNF, a PACE file, an edge list, or a list of sets or of numbers;
    - is standard input. --html writes an interactive lesson on this instance.

    \b
    Example:
      noisypac reduce examples/instances/house.edges -k 3 --html lesson.html
    """
    from reductions.problems.catalogue import problem_named
    from reductions.problems.gadgets import route
    from reductions.problems.instances.reading import read_instance
    from reductions.problems.instances.source import Source
    from reductions.problems.trace import carry, rerouted
    from reductions.results import Optimum
    from verify.reports.terminal import console

    kind = None if problem is None else problem_named(problem)
    target = None if goal is None else problem_named(goal)
    with click.open_file(file, "rb") as stream:
        source = Source.read("standard input" if file == "-" else file, stream)
    instance = read_instance(source, kind, complemented=complement)
    for warning in source.warnings:
        warn(warning)
    if target is not None:
        route(type(instance), target)  # refuses before the search
    name = ("the complement of " if complement else "") + Path(source.name).name
    with console(stderr=True).status("reducing") as status:

        def progress(best: Optimum) -> None:
            status.update(f"the least F is between {best.lower_bound:,} and {best.disagreements:,}")

        trace = carry(instance, k, name=name, time_limit=time_limit, progress=progress)
        if target is not None:
            trace = rerouted(trace, target)
    emit(trace, as_json=as_json, html=html)
    return Status.UNDECIDED if trace.answer is None else Status.OK

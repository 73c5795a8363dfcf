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
    "3-sat, set-cover or hitting-set.",
)
@click.option("--complement", is_flag=True, help="Use the complement of the graph.")
@click.option("--time-limit", type=Seconds(), help="Stop the solver then, and give its bounds.")
@html_option
@json_option
def command(
    file: str,
    k: int | None,
    problem: str | None,
    complement: bool,
    time_limit: float | None,
    html: Path | None,
    as_json: bool,
) -> Status:
    """Reduce FILE to Minimum Disagreement, solve that, and map the solution back.

    FILE is a DIMACS graph or CNF, a PACE file, an edge list or a list of sets; - is standard
    input. --html writes an interactive lesson on this instance.

    \b
    Example:
      noisypac reduce examples/instances/house.edges -k 3 --html lesson.html
    """
    from reductions.problems.instances.reading import problem_named, read_instance
    from reductions.problems.instances.source import Source
    from reductions.problems.trace import carry
    from reductions.results import Optimum
    from verify.reports.terminal import console

    kind = None if problem is None else problem_named(problem)
    with click.open_file(file, "rb") as stream:
        source = Source.read("standard input" if file == "-" else file, stream)
    instance = read_instance(source, kind, complemented=complement)
    for warning in source.warnings:
        warn(warning)
    name = ("the complement of " if complement else "") + Path(source.name).name
    with console(stderr=True).status("reducing") as status:

        def progress(best: Optimum) -> None:
            status.update(f"the least F is between {best.lower_bound:,} and {best.disagreements:,}")

        trace = carry(instance, k, name=name, time_limit=time_limit, progress=progress)
    emit(trace, as_json=as_json, html=html)
    return Status.UNDECIDED if trace.answer is None else Status.OK

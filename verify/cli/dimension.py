"""`noisypac dimension`"""

from fractions import Fraction

import click

from verify.cli.live import waiting
from verify.cli.options import Seconds, json_option
from verify.cli.output import Status, emit, warn


@click.command("dimension")
@click.argument("class_name", metavar="CLASS")
@click.option(
    "--time-limit",
    type=Seconds(),
    default="5",
    show_default=True,
    help="Seconds for each of the five searches.",
)
@json_option
def command(class_name: str, time_limit: float, as_json: bool) -> Status:
    """Find a class's VC and teaching dimensions, XTD and best query trees.

    CLASS is two-rules, thresholds:N, intervals:N, rectangles:G, monomials:n, cnf:n:k, or a file
    with a 0/1 table of rules by points. Each figure comes with the set or the tree that attains
    it. The exit status is 3 if the teaching dimension or XTD was not found in time.

    \b
    Example:
      noisypac dimension thresholds:7
    """
    from verify.experiments.classes.names import class_named
    from verify.experiments.dimensions.measure import measure

    # The distance between two-rules' pair has no bearing on its dimensions.
    rules = class_named(class_name, Fraction(1, 2), warn)
    with waiting("searching"):
        result = measure(class_name, rules, time_limit)
    emit(result, as_json=as_json)
    return Status.OK if result.teaching and result.extended else Status.UNDECIDED

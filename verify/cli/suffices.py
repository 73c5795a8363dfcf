"""`noisypac suffices`"""

import click

from verify.cli.options import Seconds, json_option
from verify.cli.output import Status, emit

_STATUSES = {"proved": Status.OK, "undecided": Status.UNDECIDED}


# A formula may start with a minus sign.
@click.command("suffices", context_settings={"ignore_unknown_options": True})
@click.argument("formula")
@click.option(
    "--assume",
    multiple=True,
    metavar="RANGE",
    help='Narrow the range, as "eta <= 1/4". Repeatable.',
)
@click.option("--time-limit", type=Seconds(), default=10, help="Roughly how long. Default: 10.")
@json_option
def command(formula: str, assume: tuple[str, ...], time_limit: float, as_json: bool) -> Status:
    """Decide whether a formula always gives enough examples.

    Is ceil(FORMULA) enough for a rule with the fewest disagreements? The formula is in eps, delta,
    eta and N, over 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2 and whole N >= 2. A proof shows that
    it is at least a proved bound. A refutation is a learning problem on which it fails.

    \b
    Example:
      noisypac suffices "2*ln(N/delta)/(eps*(1-2*eta))"
    """
    from bounds.sizes.sufficiency.suffices import suffices

    result = suffices(formula, assume=assume, time_limit=time_limit)
    emit(result, as_json=as_json)
    return _STATUSES.get(result.verdict, Status.FAILED)

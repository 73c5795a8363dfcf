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
@click.option(
    "--let", multiple=True, metavar="DEFINITION", help='Define a name, as "N = 3^n". Repeatable.'
)
@click.option("--log-base", metavar="BASE", help="The base of a bare log: e, 2 or 10.")
@click.option("--time-limit", type=Seconds(), default=10, help="Roughly how long. Default: 10.")
@json_option
def command(
    formula: str,
    assume: tuple[str, ...],
    let: tuple[str, ...],
    log_base: str | None,
    time_limit: float,
    as_json: bool,
) -> Status:
    """Decide whether a formula always gives enough examples.

    Is ceil(FORMULA) enough for a rule with the fewest disagreements? The formula is in eps, delta,
    eta and N, over 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2 and whole N >= 2. A proof shows that
    it is at least a proved bound. A refutation is a learning problem on which it fails.

    The formula may be in LaTeX, with |H| for N. One in the VC dimension d is judged at eta = 0,
    unless eta is named.

    \b
    Examples:
      noisypac suffices "2*ln(N/delta)/(eps*(1-2*eta))"
      noisypac suffices "(n + ln(1/delta))/eps" --let "N = 2^n" --assume "eta = 0"
      noisypac suffices "(d + ln(1/delta))/eps"
    """
    from bounds.sizes.sufficiency.suffices import suffices

    result = suffices(formula, assume=assume, let=let, log_base=log_base, time_limit=time_limit)
    emit(result, as_json=as_json)
    return _STATUSES.get(result.verdict, Status.FAILED)

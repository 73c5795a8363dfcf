"""`noisypac bounds`"""

from fractions import Fraction
from pathlib import Path

import click

from verify.cli.guard import OutputFile
from verify.cli.options import Exact, Whole, json_option
from verify.cli.output import Status, emit, whole_file

_PICTURES = (".png", ".svg", ".pdf")


@click.command("bounds")
@click.option("--eps", type=Exact(), help="The error to stay below, between 0 and 1.")
@click.option("--delta", type=Exact(), help="The chance of failure allowed, between 0 and 1.")
@click.option("--eta", type=Exact(), default=0, help="A bound on the noise, below 1/2. Default: 0.")
@click.option("--rules", type=Whole(1), help="N, the number of rules in the class.")
@click.option("--dim", type=Whole(1), help="d, the VC dimension of the class.")
@click.option("--clauses", type=Whole(1), help="M, the number of possible clauses, for k-CNF.")
@click.option("--samples", type=Whole(1), help="Run backwards, in place of --eps or --delta.")
@click.option("--latex", is_flag=True, help="Print the formulas as LaTeX.")
@click.option("--plot", type=OutputFile(), help="Also draw the sizes, as PNG, SVG or PDF.")
@click.option(
    "--against",
    type=click.Choice(["eps", "eta"], case_sensitive=False),
    default="eps",
    help="The plot's horizontal axis. Default: eps.",
)
@json_option
def command(
    latex: bool, plot: Path | None, against: str, as_json: bool, **parameters: Fraction
) -> Status:
    """Say how many examples each bound asks for, and which to use.

    Sizes are exact and rounded up. With --samples, each bound gives instead the least eps or delta
    that so many samples guarantee.

    \b
    Example:
      noisypac bounds --eps 0.01 --delta 0.05 --eta 0.1 --rules 2^20
    """
    given = {name for name in ("eps", "delta", "samples") if parameters[name] is not None}
    if len(given) != 2 and (given or not latex):
        raise click.UsageError("give two of --eps, --delta and --samples")
    if plot and given != {"eps", "delta"}:
        raise click.UsageError("--plot needs both --eps and --delta")
    if plot and plot.suffix.lower() not in _PICTURES:
        raise click.UsageError(f"--plot needs a name that ends in {' or '.join(_PICTURES)}")

    from bounds.sizes.catalogue.sizes import sample_sizes
    from verify.reports.sample_sizes import sizes

    result = sample_sizes(**parameters)
    if plot:
        from verify.reports.sample_sizes.sizes_plot import figure

        picture = figure(result, against)
        with whole_file(plot) as draft:
            picture.savefig(draft, format=plot.suffix[1:].lower(), dpi=150)
    if latex and not as_json:
        click.echo(sizes.latex(result))
    else:
        emit(result, as_json=as_json)
    return Status.OK

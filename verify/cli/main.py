"""The `noisypac` command: finds the subcommand, and turns every ending into an exit status."""

import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from bounds.errors import FormulaError
from reductions.errors import DataError
from verify.cli.output import Status
from verify.errors import RequestError
from verify.reports.escaping import printable

COMMANDS = (
    "audit",
    "check",
    "bounds",
    "suffices",
    "solve",
    "predict",
    "encode",
    "certify",
    "reduce",
    "grade",
    "simulate",
    "compare",
    "dimension",
)


class LazyGroup(click.Group):
    """Imports only the module of the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"verify.cli.{cmd_name}").command
        return command


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    invoke_without_command=True,
)
@click.version_option(package_name="noisypac")
@click.pass_context
def noisypac(ctx: click.Context) -> None:
    """Check the theory of learning from noisy examples.

    \b
    Example:
      noisypac audit theorem-2

    Exit status: 0 nothing wrong; 1 something refuted or failed; 2 bad input; 3 undecided, out of
    time or interrupted.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        with noisypac.make_context("noisypac", list(arguments)) as ctx:
            status = noisypac.invoke(ctx)
        sys.stdout.flush()
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except BrokenPipeError:
        # Python flushes standard output again as it exits, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.UNDECIDED
    except KeyboardInterrupt:
        return _stop("interrupted", Status.UNDECIDED, arguments)
    except click.ClickException as error:
        return _stop(error.format_message(), Status.BAD_INPUT, arguments)
    except (FormulaError, DataError, RequestError) as error:
        return _stop(str(error), Status.BAD_INPUT, arguments)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        return _stop(message, Status.BAD_INPUT, arguments)
    return int(status or Status.OK)


def _stop(message: str, status: Status, arguments: Sequence[str]) -> int:
    if "--json" in arguments:
        click.echo(json.dumps({"error": message}))
    click.echo("noisypac: " + "\n".join(map(printable, message.split("\n"))), err=True)
    return status


def main() -> None:
    """The console script."""
    # A short run is mostly imports, which make no garbage. Collecting less often, and not at all
    # on the way out, takes a tenth off a small `solve`.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):  # an ASCII terminal still gets its answer
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)

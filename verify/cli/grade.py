"""`noisypac grade`: test a student's reduction, or a folder of them."""

from pathlib import Path

import click

from verify.cli.options import Seconds, Whole, json_option, seed_option
from verify.cli.output import Status, emit
from verify.grading.job import Limits


@click.command("grade", short_help="Test a reduction, and find where it fails.")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--time-limit",
    type=Seconds(),
    default=Limits.seconds,
    show_default=True,
    help="Processor time for one call of reduce or recover.",
)
@click.option(
    "--memory",
    type=Whole(512),
    default=Limits.megabytes,
    show_default=True,
    metavar="MB",
    help="Memory for the process that runs a submission.",
)
@seed_option
@json_option
def command(path: Path, time_limit: float, memory: int, seed: int, as_json: bool) -> Status:
    """Test the reduction in PATH, a Python file, or each one in a folder.

    The file defines SOURCE, TARGET, reduce(instance) and perhaps recover(instance, solution).
    It runs with your rights: this is no security sandbox.

    \b
    Example:
      noisypac grade examples/submissions/off_by_one.py
    """
    from verify.grading.grader import grade_file, grade_folder
    from verify.reports.terminal import console

    limits = Limits(time_limit, memory)
    if not path.is_dir():
        with console(stderr=True).status("grading"):
            grade = grade_file(path, limits, seed)
        emit(grade, as_json=as_json)
        return Status.FAILED if grade.failure else Status.OK
    with console(stderr=True).status("grading") as status:
        book = grade_folder(path, limits, seed, lambda i, n: status.update(f"graded {i} of {n}"))
    emit(book, as_json=as_json)
    if any(grade.failure for grade in book.grades):
        return Status.FAILED
    return Status.UNDECIDED if book.ungraded else Status.OK

"""`noisypac grade`: test a student's reduction, or a folder of them."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from verify.cli.guard import OutputFile
from verify.cli.options import Exact, Seconds, Whole, json_option, seed_option
from verify.cli.output import Status, emit, whole_file
from verify.grading.job import Limits
from verify.grading.results import Failure, Grade, Gradebook, NoSubmissionError


@click.command("grade", short_help="Test a reduction, and find where it fails.")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--from", "source", metavar="PROBLEM", help="The assignment's SOURCE.")
@click.option("--to", "target", metavar="PROBLEM", help="The assignment's TARGET.")
@click.option("--require-recover", is_flag=True, help="Fail a submission that has no recover.")
@click.option(
    "--problems",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE.py",
    help="Your own problems, which submissions import by this file's name.",
)
@click.option("--gradescope", type=OutputFile(), help="Also write Gradescope's results.json.")
@click.option("--junit", type=OutputFile(), help="Also write the results as JUnit XML.")
@click.option(
    "--points", type=Exact(), default=100, show_default=True, help="The score for passing."
)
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
@click.option(
    "--jobs", type=Whole(1), help="Submissions at a time. Default: one a core, up to four."
)
@seed_option
@json_option
def command(
    path: Path,
    gradescope: Path | None,
    junit: Path | None,
    points: Fraction,
    as_json: bool,
    **options: Any,
) -> Status:
    """Test the reduction in PATH, a Python file, or each one in a folder.

    The file defines SOURCE, TARGET, reduce(instance) and perhaps recover(instance, solution).
    It runs with your rights: this is no security sandbox.

    \b
    Example:
      noisypac grade examples/submissions/off_by_one.py
      noisypac grade class/ --from vertex-cover --to set-cover --junit out.xml
    """
    from verify.grading.grader import grade
    from verify.reports.grading import autograders
    from verify.reports.terminal import console

    if not 0 < points <= 10**6:
        raise click.BadParameter("it must be above 0, and at most 10^6", param_hint="'--points'")

    def write(result: Grade | Gradebook) -> None:
        for file, form in (gradescope, autograders.gradescope), (junit, autograders.junit):
            if file is not None:
                with whole_file(file) as draft:
                    draft.write_text(form(result, float(points)) + "\n", encoding="utf-8")

    try:
        with console(stderr=True).status("grading") as bar:
            result = grade(path, progress=lambda i, n: bar.update(f"graded {i} of {n}"), **options)
    except NoSubmissionError as error:  # the student still has to be told
        write(Grade(str(path), failure=Failure(None, str(error))))
        raise
    write(result)
    emit(result, as_json=as_json)
    book = result if isinstance(result, Gradebook) else Gradebook((result,))
    verdicts = {each.verdict for each in book.grades}
    if "failed" in verdicts:
        return Status.FAILED
    return Status.UNDECIDED if book.ungraded or "undecided" in verdicts else Status.OK

"""The process in which a student's code runs. It talks to `grader` through files in its folder."""

import gc
import os
import pickle
import random
import resource
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from reductions.problems.catalogue import PROBLEMS
from reductions.problems.problem import AnyProblem
from verify.errors import RequestError
from verify.grading.campaign import Campaign
from verify.grading.evidence import instance_data
from verify.grading.job import JOB, LAST_WORDS, OUTCOME, OWN_SIGNAL, Job
from verify.grading.results import Failure, FaultError, Grade
from verify.grading.submission import Submission
from verify.grading.syllabus import Syllabus, inconsistency
from verify.grading.trial import Tally, Trials
from verify.grading.watch import Watch


def grade_here(job: Job, folder: Path) -> Grade:
    """Grade in this process, noting each instance in the folder before it is tried."""
    random.seed(job.seed)
    syllabus, grade = Syllabus(job.assignment), Grade(job.name)
    if job.path is None:
        for kind in syllabus.own:
            if mistake := inconsistency(kind):
                raise RequestError(f"{job.name}: {kind.__name__}: {mistake}")
        return grade
    with Watch(syllabus.problems, folder / OWN_SIGNAL) as watch:
        last_words = watch.enter_context((folder / LAST_WORDS).open("wb")).fileno()
        try:
            submission = Submission(job, syllabus, watch)
            source, target = submission.source, submission.target
            names = [str(getattr(kind, "name", kind.__name__)) for kind in (source, target)]
            grade = Grade(job.name, names[0], names[1])
            watch.check_problems()
            grade = replace(grade, warnings=tuple(syllabus.admit(source, target)))
            if job.assignment.require_recover and not submission.recovers:
                raise FaultError("no-recover", "the assignment asks for a function `recover`")
            grade = _tested(job, submission, grade, last_words)
            watch.check_problems()
        except FaultError as error:
            return replace(grade, failure=Failure(error.fault, str(error)))
    return grade


def _tested(job: Job, submission: Submission, grade: Grade, last_words: int) -> Grade:
    def announce(tally: Tally, instance: AnyProblem, frozen: bytes) -> None:
        if type(instance) not in PROBLEMS:  # only this process can unpickle it
            frozen = pickle.dumps(instance_data(instance))
        os.pwrite(
            last_words, pickle.dumps((grade.source, grade.target, tally.instances, frozen)), 0
        )

    trials = Trials(submission, announce)
    campaign = Campaign(trials, job.limits.seconds, job.seed)
    failure = campaign.run()
    tally, warnings, obstacle = trials.tally, campaign.warnings, None
    unjudged = f"{tally.undecided:,} outputs were too large or too hard to decide"
    if not failure and tally.undecided >= tally.instances:
        obstacle = f"{unjudged}, and only {tally.instances:,} were not"
    elif not failure and tally.undecided > tally.instances // 10:
        warnings.append(unjudged)
    things = next(iter(next(submission.source.shapes()).sizes()))
    return replace(
        grade,
        failure=failure,
        instances=tally.instances,
        yes_instances=tally.yes_instances,
        solutions=tally.solutions,
        largest=f"{tally.largest} {things}",
        warnings=(*grade.warnings, *warnings),
        obstacle=obstacle,
    )


def main() -> None:
    """Grade the job in the working folder, and leave the outcome there."""
    folder = Path.cwd()
    job: Job = pickle.loads((folder / JOB).read_bytes())
    sys.dont_write_bytecode = True
    gc.freeze()  # so that the many short-lived graphs do not have the libraries searched again
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OverflowError):  # macOS has no such limit, and ours may be lower
        resource.setrlimit(resource.RLIMIT_AS, (job.limits.megabytes << 20,) * 2)
    outcome: Grade | RequestError
    try:
        outcome = grade_here(job, folder)
    except RequestError as error:
        outcome = error
    except Exception as error:
        outcome = Grade(job.name, obstacle=f"its output could not be judged: {error!r:.300}")
    (folder / OUTCOME).write_bytes(pickle.dumps(outcome))
    os._exit(0)  # without waiting for the student's threads and exit handlers


if __name__ == "__main__":
    main()

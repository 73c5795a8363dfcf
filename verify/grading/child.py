"""The process in which a student's code runs. It talks to `grader` through files in its folder."""

import os
import pickle
import random
import resource
import sys
from contextlib import suppress
from pathlib import Path

from verify.errors import RequestError
from verify.grading.campaign import Campaign
from verify.grading.job import JOB, LAST_WORDS, OUTCOME, Job
from verify.grading.results import Failure, Grade
from verify.grading.submission import FaultError, Submission
from verify.grading.trial import Tally, Trials


def grade_here(job: Job, last_words: int) -> Grade:
    """Grade in this process, writing each instance to the file descriptor before it is tried."""
    random.seed(job.seed)
    try:
        submission = Submission(job.path, job.name, job.limits)
    except FaultError as error:
        return Grade(job.name, failure=Failure(error.fault, str(error)))
    source, target = submission.source.name, submission.target.name

    def announce(tally: Tally, instance: bytes) -> None:
        os.pwrite(last_words, pickle.dumps((source, target, tally.instances, instance)), 0)

    trials = Trials(submission, announce)
    campaign = Campaign(trials, job.limits.seconds, job.seed)
    failure = campaign.run()
    tally, warnings = trials.tally, campaign.warnings
    if not failure and tally.undecided > tally.instances // 10:
        warnings.append(f"{tally.undecided:,} outputs were too large or too hard to decide")
    if not failure and not tally.instances:
        failure = Failure("timeout", "no output was small enough to decide")
    things = next(iter(next(submission.source.shapes()).sizes()))
    return Grade(
        job.name,
        source,
        target,
        failure,
        instances=tally.instances,
        yes_instances=tally.yes_instances,
        solutions=tally.solutions,
        largest=f"{tally.largest} {things}",
        warnings=tuple(warnings),
    )


def main() -> None:
    """Grade the job in the working folder, and leave the outcome there."""
    folder = Path.cwd()
    job: Job = pickle.loads((folder / JOB).read_bytes())
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OverflowError):  # macOS has no such limit, and ours may be lower
        resource.setrlimit(resource.RLIMIT_AS, (job.limits.megabytes << 20,) * 2)
    outcome: Grade | RequestError
    try:
        outcome = grade_here(job, os.open(folder / LAST_WORDS, os.O_WRONLY | os.O_CREAT))
    except RequestError as error:
        outcome = error
    except Exception as error:
        outcome = RequestError(f"{job.name}: its output could not be judged: {error!r}")
    (folder / OUTCOME).write_bytes(pickle.dumps(outcome))
    os._exit(0)  # without waiting for the student's threads and exit handlers


if __name__ == "__main__":
    main()

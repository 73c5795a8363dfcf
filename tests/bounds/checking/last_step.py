"""Judges the last step of a text, in this process."""

import time

from bounds.checking.in_setting import judge_in_setting
from bounds.documents.reader import read_document
from bounds.prover.attempts import Effort
from bounds.prover.scalars import Claim


def judged(text, seconds=12):
    entry = read_document(text).entries[-1]
    effort = Effort(time.monotonic() + seconds)
    judgement = judge_in_setting(entry, entry.setting, [Claim((), entry.claim)], effort)
    assert not effort.faults
    return judgement

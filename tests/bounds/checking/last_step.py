"""Judges the last step of a text, in this process."""

import time

from bounds.checking.in_setting import judge_in_setting
from bounds.documents.reader import read_document
from bounds.prover.attempts import Effort
from bounds.prover.scalars import Claim


def judged(text, seconds=None):
    """With so much time that a slow machine gives the same verdict, unless `seconds` are given."""
    entry = read_document(text).entries[-1]
    effort = Effort(time.monotonic() + (seconds or 50), patience=1 if seconds else 4)
    judgement = judge_in_setting(entry, entry.setting, [Claim((), entry.claim)], effort)
    assert not effort.faults
    return judgement

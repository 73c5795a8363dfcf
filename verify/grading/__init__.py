"""Tests a student's reduction, and finds the smallest instance on which it fails.

`grader` starts a child process, in which `campaign` chooses instances, `trial` judges each one,
and `submission` makes the guarded calls to the student's code.
"""

"""Tests a student's reduction, and finds the smallest instance on which it fails.

`roster` finds the submissions in a folder, and `grader` starts a child process for each. There
`syllabus` knows the problems, `campaign` chooses instances, `trial` judges each one, and
`submission` makes the guarded calls to the student's code, which `watch` observes.
"""

"""Runs things and judges them: the audit, the learners, the reports and the command line."""

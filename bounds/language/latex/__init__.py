"""The reader of LaTeX formulas.

A formula passes through `expansion` and `tokens` (what TeX would show), `rows` and `clauses` (what
is claimed, and what is only said beside it), `words` and `spans` (names and brackets), and
`formulas` (trees). `statements` has the entry points, and `context` what the whole document shows
of each name.
"""

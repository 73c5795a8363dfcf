"""The reader of LaTeX and Markdown documents.

A document passes through `scanning` (where the displays are), `macros` and `tokens` (what TeX would
show), `rows` and `clauses` (what is claimed, and what is only said beside it), `formulas` (trees)
and `steps` (entries). `reader` joins them and obeys the `% pac:` comments.
"""

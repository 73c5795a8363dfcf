"""The layers of the grammar of formulas. Each class extends the one before it.

`base` reads a span and makes opaque terms. Then come `symbols` (names), `lists` (statements and
arguments), `ranges` (the scripts of binders), `calculus`, `binders`, `operators`, `brackets`,
`superscripts`, `atoms` and `factors`. `formulas.LatexParser` adds products and sums.
"""

"""What the running text says about the formulas.

`sentences` cuts the text up. `moods`, `qualifiers` and `descriptions` read its words, and
`mentions` its inline formulas. `knowledge`, `passage` and `scopes` hold what is in force where,
`roles` tells a display's claims from its definitions, and `narrator` joins them. `settings` then
picks what bears on each step, with what it cites in `references`, in the sorts that `sorting`
infers from the `evidence`. `laws` reads what is said of random variables, and `randomness` settles
which names those are, from their `uses`.
"""

"""Rules beyond one conjunction, and what can be done with a rule.

`search` finds the best "or" of conjunctions, with `local`, `exact` and `bands`. `choosing` and
`held_out` measure rules on rows that the search did not see. `rule` applies a rule, `saved` stores
it, and `queries` writes it for other programs.
"""

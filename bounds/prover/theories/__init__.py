"""Proves steps with sequences, vectors, functions and probabilities, by way of numbers.

| module | job |
|---|---|
| `context` | what a theory is; hypotheses, normal forms and side goals |
| `unknowns` | the terms that are no arithmetic, and the facts near a goal |
| `numbers`, `screening` | hand a goal to the scalar prover, and turn the proof back |
| `definitions`, `matching` | equations as rules, and patterns |
| `linear` | expands any linear operator |
| `ranges` | the lemmas of a sum by the kind of its range, and tidy indices |
| `registry` | the list of theories, each of which is one of the other modules |
"""

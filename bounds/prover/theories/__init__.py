"""Proves steps with sequences, vectors, functions and probabilities, by way of numbers.

| module | job |
|---|---|
| `context` | what a theory is; hypotheses, normal forms and side goals |
| `numbers` | hands a goal to the scalar prover, and turns the proof back |
| `definitions`, `matching` | equations as rules, and patterns |
| `linear` | expands any linear operator |
| `registry` | the list of theories, each of which is one of the other modules |
"""

"""Writes certified steps as theorems for Coq. Nothing here is trusted: Coq checks what it writes.

Each part checks its own work before it writes any, and raises `Unsupported` in place of a proof
that Coq would reject.

| module | job |
|---|---|
| `theorems`, `sequences` | a step as a theorem, and the file |
| `rules`, `connectives`, `calculus`, `integers` | each rule of the kernel as a proof |
| `identities`, `ranges` | the two halves of the rule of arithmetic, as certificates |
| `spans`, `exponentials`, `counts` | intervals, and the values of functions at numbers |
| `certificates`, `polynomials` | what the checker in `library/Algebra.v` accepts |
| `laws` | the library's lemmas, applied to terms |
| `proofs`, `writer`, `printing` | proofs as data, and as Coq's text |
| `library` | the lemmas in `library/`, and those that a file needs |
"""

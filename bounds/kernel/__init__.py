"""The proof kernel. It checks, with exact arithmetic and intervals, and it never searches.

A model gives each variable a value of its sort: a random one has a value at each outcome. Every
term has a value in every model, since a function is 0 outside its domain. That a user's terms stay
inside their domains is a separate part of what `statement` asks to be proved.

| module | job |
|---|---|
| `theorem` | what a theorem is, and the one way to make one |
| `syntax` | safe substitution, and when two terms are the same |
| `logic`, `arithmetic`, `calculus` | the rules |
| `polynomials`, `ranges` | the two computations behind the rule of arithmetic |
| `lemmas`, `table` | the named lemmas |
| `statement` | the theorems that make a user's step proved |
| `certificate` | storing and replaying |
"""

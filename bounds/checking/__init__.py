"""Checks whole derivations: which steps there are, who works on them, and for how long."""

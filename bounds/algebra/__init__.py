"""Exact algebra for the tactics: normal forms, signs, enclosures, derivatives and limits."""

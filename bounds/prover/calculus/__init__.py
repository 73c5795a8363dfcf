"""Limits, orders of growth and integrals of explicit terms."""

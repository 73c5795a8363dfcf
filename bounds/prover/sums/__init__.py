"""Sums and binomial coefficients: their closed forms, their bounds and their convergence."""

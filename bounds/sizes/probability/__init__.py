"""Exact failure probabilities of particular learning problems, in rationals or balls."""

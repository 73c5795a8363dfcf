"""Reads papers, notes and notebooks: their files, their displays, and what the text says."""

"""Writes out for the kernel what the algebra sees at a glance. Nothing here is trusted.

A theorem's hypotheses are its loose ends. A rule leaves its side conditions among them, and
whoever knows enough proves them later, so no function here has to pass a context around.
"""

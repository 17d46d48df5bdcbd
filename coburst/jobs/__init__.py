"""Whole jobs: each reads from the graph, calls the algorithms, and writes back."""

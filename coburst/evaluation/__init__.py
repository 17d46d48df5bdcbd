"""Marking results against answer keys."""

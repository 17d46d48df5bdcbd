"""Deciphering one burst network against another."""

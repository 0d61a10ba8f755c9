"""Tuples of different events mapped to each other, clustered and merged."""

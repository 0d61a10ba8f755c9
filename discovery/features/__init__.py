"""Regularised predicates with their participants, status and date; topic words."""

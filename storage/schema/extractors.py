"""Trained extractors."""

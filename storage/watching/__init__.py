"""Watches: their subjects, what is new to them, and the record of its delivery."""

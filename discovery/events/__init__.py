"""Copies of a story, and comparable articles grouped into events."""

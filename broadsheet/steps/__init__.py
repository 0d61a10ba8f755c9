"""The steps of a run. Each loads, calls pure functions, and saves."""

"""Articles as they came in, and the record of what was and was not read."""

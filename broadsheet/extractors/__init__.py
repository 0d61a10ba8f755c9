"""Train, try and apply extractors on the user's files."""

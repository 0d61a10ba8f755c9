"""The sentences of an article that are worth reading."""

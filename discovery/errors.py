"""The one error that discovery raises on purpose."""


class DiscoveryError(Exception):
    """Its message is one line for the user, with the remedy."""

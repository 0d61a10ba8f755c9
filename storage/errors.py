class StorageError(Exception):
    """A failure of the database, with a one-line message for the user."""


def first_line(error: BaseException) -> str:
    """The gist of a library's message, which often runs to many lines."""
    return str(error).strip().partition("\n")[0] or type(error).__name__

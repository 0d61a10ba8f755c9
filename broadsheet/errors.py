"""What the commands and the Python API tell the user."""

# What these log is for the user.
LOGGERS = ("broadsheet", "crawler", "discovery", "storage")
WORKER_KILLED = "A worker was killed, perhaps for memory. Set fewer `workers` and run again."


class SettingsError(Exception):
    """The home or its settings cannot be used. The message is one line for the user."""

class SettingsError(Exception):
    """The home or its settings cannot be used. The message is one line for the user."""

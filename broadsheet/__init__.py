"""The application: settings, the steps that join the other packages, and the commands."""

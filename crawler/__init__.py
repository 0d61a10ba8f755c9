"""The web, archives and files, turned into articles."""

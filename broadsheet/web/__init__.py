"""The web pages: rendered on the server, with nothing loaded from other hosts."""

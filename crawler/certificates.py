"""Whose certificates are trusted."""

import ssl

import certifi


def authorities_file() -> str:
    """That of SSL_CERT_FILE or of the system. macOS has none where OpenSSL looks."""
    return ssl.get_default_verify_paths().cafile or certifi.where()

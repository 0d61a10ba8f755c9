"""What one run leaves for the next, so that it need not go over the archive again."""

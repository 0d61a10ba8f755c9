"""What is kept of one article: its participants, and what the reader found them in."""

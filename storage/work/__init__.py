"""What discovery and the extractors keep from one run to the next."""

"""Articles -> wire copies and events (thesis 3.3)."""

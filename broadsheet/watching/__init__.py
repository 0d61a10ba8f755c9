"""Telling users of new rows: `checking` finds them, `entries` words them, and the rest send."""

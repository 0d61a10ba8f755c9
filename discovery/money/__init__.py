"""Which currency an amount is in, and what it comes to in US dollars."""

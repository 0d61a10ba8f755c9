"""A table on request: a user's words and columns, and the stories that may answer them."""

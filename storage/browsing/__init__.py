"""What the commands, exports and web pages read."""

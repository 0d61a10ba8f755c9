"""What users have said of rows."""

"""What users see, as a function of what was found and of the corrections in force."""

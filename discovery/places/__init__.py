"""Which place a name stands for, and where that is."""

"""The groups of features.py. Each yields features, with their small and large figures."""

"""Trains the reader: its labels, its network, and the export that the package ships."""

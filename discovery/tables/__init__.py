"""Clusters turned into named tables of rows with evidence."""

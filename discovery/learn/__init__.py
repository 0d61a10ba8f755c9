"""From many stories to the catalogue: mappings, their clusters, columns and names (3.6, 3.7)."""

"""Articles to tables, with no database and no network.

In pipeline order: cleaning, events, parsing, entities, features, mappings, tables.
"""

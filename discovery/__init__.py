"""Articles to tables, with no database and no network.

In order: events, then cleaning, parsing, reader and reading, then learn, then rows.
"""

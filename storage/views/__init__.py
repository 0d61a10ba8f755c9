"""The fixed views of the schema `news`, as data."""

"""The fill step: each table's confident rows train a GLACIER model for it."""

"""Names, common-noun participants and quantities, and which of them are the same."""

"""General knowledge of English: word classes and the lexicon."""

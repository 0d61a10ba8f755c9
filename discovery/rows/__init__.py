"""From a story and the catalogue to facts, and from facts to rows."""

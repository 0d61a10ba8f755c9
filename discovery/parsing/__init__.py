"""Sentences to dependency trees, in a compact form that is stored."""

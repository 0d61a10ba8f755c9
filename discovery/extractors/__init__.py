"""Trained extractors: PIPER and GLACIER (Patwardhan 2010), and what goes past them."""

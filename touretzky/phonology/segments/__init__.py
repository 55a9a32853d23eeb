"""Segments, features and diacritics, and the result of changing a feature."""

"""Conversion between typed words and arrays of segment numbers."""

"""Segments and their features, and grammars compiled from parsed rules."""

"""Underlying forms and rules from a paradigm of surface forms."""

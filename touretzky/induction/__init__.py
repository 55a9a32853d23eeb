"""Induction of ordered rules from pairs of underlying and surface forms."""

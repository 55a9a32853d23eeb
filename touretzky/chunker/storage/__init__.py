"""Saved networks."""

"""Tools for a grammar and a table of words: checking, orderings and level placement."""

"""A grammar run backwards: the underlying forms of a surface form."""

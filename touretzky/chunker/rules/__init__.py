"""Alphabets and rewrite rules, compiled for the chunker."""

"""Readers for word lists, tables and paradigms."""

"""A language: its declarations, and its rules compiled into feature tests."""

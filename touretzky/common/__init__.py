"""Utilities that every feature uses: errors, files, progress, tables and pictures."""

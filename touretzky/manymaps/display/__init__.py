"""Text and pictures of derivations and maps."""

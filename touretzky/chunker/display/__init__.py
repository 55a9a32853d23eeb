"""Text and pictures of the chunker."""

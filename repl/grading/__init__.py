"""Grade a directory of submissions against a key."""

"""The public functions of the first paper."""

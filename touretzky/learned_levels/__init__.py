"""The first paper's networks as rule modules of the second paper's model."""

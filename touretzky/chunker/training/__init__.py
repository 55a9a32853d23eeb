"""Training sets, input streams, and training loops with convergence checks."""

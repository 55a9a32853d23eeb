"""The network of network/ as a model that users run, inspect and damage."""

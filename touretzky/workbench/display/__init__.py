"""The workbench's results as tables."""

"""The public functions of the workbench."""

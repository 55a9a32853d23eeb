"""The line editor and the read-eval-print loops."""

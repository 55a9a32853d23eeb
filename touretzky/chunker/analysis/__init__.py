"""Probes of a trained network: labels, chunks, scores, lesions and diagnostics."""

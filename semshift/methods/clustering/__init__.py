"""Clusters of words with like matrices, and their map."""

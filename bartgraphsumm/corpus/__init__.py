"""Clusters from users' files: readers, cleaning and splits."""

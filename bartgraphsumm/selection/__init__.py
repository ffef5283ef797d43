"""Choosing sentences with nothing to download."""

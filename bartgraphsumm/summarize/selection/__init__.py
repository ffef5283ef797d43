"""Choosing sentences without a model."""

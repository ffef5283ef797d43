"""Plots: the sequences that a writer is given, and how its sentences are joined."""

"""Plots: the sequences that a writer is given, and how its sentences are checked and joined."""

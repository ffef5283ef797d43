"""Whether a summary follows from its source: evidence, marks and entailment."""

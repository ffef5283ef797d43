"""Whether a summary follows from its source: evidence, marks and entailment."""

NLI_MODEL = "facebook/bart-large-mnli"

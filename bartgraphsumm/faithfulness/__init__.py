"""Whether a summary follows from its source: evidence, marks and entailment."""

NLI_MODEL = "facebook/bart-large-mnli"
MEANING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

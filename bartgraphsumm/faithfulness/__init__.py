"""Whether a summary follows from its source: evidence, marks and entailment."""

CHECK_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MEANING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SUMMAC_MODEL = "facebook/bart-large-mnli"

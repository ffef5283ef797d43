"""What a model reads: the recipe, the vocabulary and prepared data."""

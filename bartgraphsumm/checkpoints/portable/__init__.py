"""What `export` writes beside the weights, so that a model runs where only transformers is installed."""

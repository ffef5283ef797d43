"""For a writer that follows instructions: what it is shown and asked, its notes on long input, and its own repairs."""

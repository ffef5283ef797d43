"""BART, BART-Long and BART-Long-Graph in plain PyTorch, under fairseq's parameter names."""

"""The paper's backend. AllenNLP cannot share an environment with new torch, so it runs in one of its own."""

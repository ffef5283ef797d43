# Table 1: the main results.
extends: paper.yaml
rows:
  bart-long:
    model.arch: bart_large_long
    train: {max_epoch: 5, max_tokens: 1024}
    paper: {rouge1: 48.54, rouge2: 18.56, rougeL: 23.78}
  graph-500:
    paper: {rouge1: 49.03, rouge2: 19.04, rougeL: 24.04}
  graph-1000:
    recipe.max_graph_tokens: 1000
    train: {lr: 3.0e-5, max_tokens: 2500}
    paper: {rouge1: 49.24, rouge2: 18.99, rougeL: 23.97}

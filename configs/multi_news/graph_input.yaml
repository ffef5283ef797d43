# Table 6: ways to feed the graph.
extends: paper.yaml
rows:
  no-graph:
    model.arch: bart_large_long
    train: {max_epoch: 5, max_tokens: 1024}
    paper: {rouge1: 48.54, rouge2: 18.56, rougeL: 23.78}
  graph-only:
    model.arch: bart_large_long
    recipe.graph_input: only
    paper: {rouge1: 44.91, rouge2: 14.19, rougeL: 20.46}
  concatenated:
    model.arch: bart_large_long
    recipe.graph_input: concatenated
    paper: {rouge1: 48.85, rouge2: 18.78, rougeL: 23.79}
  separate:
    paper: {rouge1: 49.03, rouge2: 19.04, rougeL: 24.04}

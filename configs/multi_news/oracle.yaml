# Table 7. These are oracles: at test time too, the input holds a share of the reference's own graph.
extends: paper.yaml
rows:
  oracle-0:
    recipe.target_graph_share: 0.0
    paper: {rouge1: 49.03, rouge2: 19.04, rougeL: 24.04}
  oracle-25:
    recipe.target_graph_share: 0.25
    paper: {rouge1: 49.99, rouge2: 20.66, rougeL: 24.93}
  oracle-50:
    recipe.target_graph_share: 0.5
    paper: {rouge1: 54.17, rouge2: 27.30, rougeL: 29.79}
  oracle-75:
    recipe.target_graph_share: 0.75
    paper: {rouge1: 53.70, rouge2: 28.09, rougeL: 30.28}
  oracle-100:
    recipe.target_graph_share: 1.0
    paper: {rouge1: 61.32, rouge2: 39.15, rougeL: 38.66}

# The three models from one start, with one budget.
extends: cpu.yaml
rows:
  bart: {model.arch: bart_base_baseline, model.window: null, recipe.global_tokens: none, recipe.graph_input: none}
  bart-long: {model.arch: bart_base_long, recipe.graph_input: none}
  bart-long-graph: {}

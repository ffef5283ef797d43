# The three models from one start, with one budget.
extends: cpu.yaml
rows:
  bart: {model.arch: bart_base_baseline, model.window: null, recipe.global_tokens: none}
  bart-long: {model.arch: bart_base_long}
  bart-long-graph: {}

# What 500 more tokens are best spent on: one start, number type and budget, and three seeds.
seeds: [1, 2, 3]
model: {arch: bart_large_long_graph, start: facebook/bart-large-cnn, graph_start: copy, window: 512}
recipe: {max_source_tokens: 500, max_graph_tokens: 500}
train:
  max_epoch: 4
  lr: 5.0e-5
  warmup_updates: 20
  max_tokens: null
  batch_size: 6
  update_freq: 1
  attention_dropout: 0.0
  precision: bfloat16
  validate_interval: 4
  save_interval: 4
  save_interval_updates: 0
  flags: [--no-save-optimizer-state]
generate: {min_len: 260, max_len: 380, batch_size: 50, dtype: bfloat16}
rows:
  no-graph: {model.arch: bart_large_long, recipe.graph_input: none}
  more-text: {model.arch: bart_large_long, recipe.graph_input: none, recipe.max_source_tokens: 1000}
  paper-graph: {}
  complement: {recipe.graph_kind: complement}

# The same comparison with LoRA in facebook/bart-base, sized for a few hundred clusters and a CPU with bfloat16.
extends: graph_comparison.yaml
model: {arch: bart_base_long_graph, start: facebook/bart-base}
train:
  lora_rank: 16
  lora_alpha: 32
  lora_targets: [all]
  frozen_dtype: bfloat16
  max_epoch: 1
  lr: 1.0e-3
  warmup_updates: 10
  batch_size: 3
  validate_interval: 1
  save_interval: 1
generate: {beam: 2}
rows:
  no-graph: {model.arch: bart_base_long, recipe.graph_input: none}
  more-text: {model.arch: bart_base_long, recipe.graph_input: none, recipe.max_source_tokens: 1000}
  paper-graph: {}
  complement: {recipe.graph_kind: complement}

# BART-Long-Graph from facebook/bart-base, sized for a few hundred clusters and two cores.
workers: 2
model:
  arch: bart_base_long_graph
  start: facebook/bart-base
  # With so few updates, the start has to stay close to what BART already knows.
  graph_start: copy
  window: 512
train:
  max_epoch: 1
  lr: 7.0e-5
  warmup_updates: 15
  total_num_update: 160
  max_tokens: null
  batch_size: 1
  update_freq: 2
  attention_dropout: 0.0
  save_interval_updates: 80
generate: {min_len: 260, max_len: 380}
baselines:
  lead: {method: lead, words: 250}

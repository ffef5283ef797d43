# Every stage, through the stock fairseq commands, with a tiny model from random weights.
# It checks an install or a corpus; its summaries are nonsense.
data: data/sample
limit: {train: 16, valid: 4, test: 4}
recipe:
  max_source_tokens: 256
  max_graph_tokens: 96
  max_target_tokens: 48
  graph: {max_words: 400}
model: {arch: bart_tiny_long_graph, start: null, window: 32}
train:
  max_epoch: 2
  lr: 3.0e-3
  warmup_updates: 2
  max_tokens: null
  batch_size: 4
  update_freq: 1
  precision: float32
generate: {engine: fairseq, beam: 2, min_len: 5, max_len: 30}

# LED's shape, grown from facebook/bart-base, sized for a few dozen screenplays and two cores.
recipe:
  max_source_tokens: 3072
  max_target_tokens: 768
  global_tokens: first
  graph_input: none
model: {arch: led_base, start: facebook/bart-base, window: 512, max_source_positions: 4096}
train:
  max_epoch: 1
  lr: 1.0e-4
  warmup_updates: 6
  total_num_update: 70
  max_tokens: null
  batch_size: 1
  update_freq: 1
  attention_dropout: 0.0
generate: {min_len: 700, max_len: 900, batch_size: 10}
baselines:
  first-raw: {method: first, words: 1024}
  first-extract: {method: first, words: 1024, keep: heuristic}
  default: {}

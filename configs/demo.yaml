# `make demo`: BART-Long-Graph from facebook/bart-base, on the ten training clusters of the sample.
extends: multi_news/cpu.yaml
data: data/sample
workers: 1
recipe: {max_source_tokens: 256, max_graph_tokens: 128, max_target_tokens: 96}
train: {max_epoch: 4, warmup_updates: 3, total_num_update: 22, save_interval: 4, validate_interval: 4, log_interval: 5}
generate: {min_len: 35, max_len: 90}
baselines:
  lead: {words: 40}

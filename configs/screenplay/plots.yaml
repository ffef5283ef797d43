# The adapter that ships as the default for screenplays: LoRA in the decoder of bart-large-cnn, taught on sequences.
#   python scripts/make_plot_pairs.py screenplays -o pairs
#   bartgraphsumm run configs/screenplay/plots.yaml --data pairs --out runs/plots
model: {arch: bart_large_baseline, start: facebook/bart-large-cnn}
recipe:
  max_source_tokens: 832
  max_target_tokens: 128
  clean: false
  graph_input: none
  global_tokens: none
train:
  lora_rank: 8
  lora_targets: [self_attn.q_proj, self_attn.v_proj, encoder_attn.q_proj, out_proj, fc1, fc2]
  freeze_layers: encoder
  max_epoch: 2
  lr: 7.0e-4
  warmup_updates: 15
  max_tokens: null
  batch_size: 2
  update_freq: 1
  clip_norm: 1.0
  label_smoothing: 0.0
  dropout: 0.0
  attention_dropout: 0.0
  validate_interval: 2
  save_interval_updates: 0
generate: {splits: []}

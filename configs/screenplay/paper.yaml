# LED on heuristic extracts, as Saarland University's system for CreativeSumm 2022 trains it.
cache: runs/screenplay-stages
recipe:
  max_source_tokens: 8192
  max_target_tokens: 1024
  global_tokens: first
  graph_input: none
  screenplay: {fit: cut}
model: {arch: led_base, start: allenai/led-base-16384}
train:
  # The paper stops "before over-fitting", and gives neither the epochs nor the batch.
  max_epoch: 10
  max_tokens: null
  batch_size: 1
  batches_per_update: 2
  processes: auto
  lr: 5.0e-5
  warmup_updates: 512
  adam_betas: [0.9, 0.99]
  clip_norm: 1.0
  label_smoothing: 0.0
  attention_dropout: 0.0
  checkpoint_activations: true
  precision: float16
  best_by: rouge
  tensorboard: true
generate: {splits: [val], min_len: 512, max_len: 1023, batch_size: 4}
paper: {rouge1: 40.80, rouge2: 9.75, rougeL: 16.50}

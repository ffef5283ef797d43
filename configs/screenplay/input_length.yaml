# Appendix B: the input length.
extends: paper.yaml
model: {arch: led_large, start: allenai/led-large-16384}
# Chosen by loss, so that rows which differ only in decoding share one checkpoint.
train: {bitfit: true, best_by: loss}
rows:
  input-1024:
    recipe.max_source_tokens: 1024
  input-2048:
    recipe.max_source_tokens: 2048
  input-4096:
    recipe.max_source_tokens: 4096
  input-8192:
    recipe.max_source_tokens: 8192
  input-16384:
    recipe.max_source_tokens: 16384

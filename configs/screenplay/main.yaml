# Table 1. The paper's figures are on the shared task's hidden test set, and it gives no scale for the noise.
extends: paper.yaml
model: {arch: led_large, start: allenai/led-large-16384}
generate: {splits: [test]}
evaluate: {metrics: [rouge, bertscore, summac, novel1, novel2]}
rows:
  plain:
    paper: {rouge1: 46.39, rouge2: 11.52, rougeLsum: 44.08}
  noisytune:
    train.noisy_tune: 0.15
    paper: {rouge1: 46.34, rouge2: 11.58, rougeLsum: 44.05}
  bitfit:
    train.bitfit: true
    paper: {rouge1: 45.76, rouge2: 11.58, rougeLsum: 43.80}
  untrained-1024:
    train: null
    recipe.max_source_tokens: 1024
    paper: {rouge1: 13.68, rouge2: 1.25, rougeLsum: 12.77}
  untrained-4096:
    train: null
    recipe.max_source_tokens: 4096
    paper: {rouge1: 14.16, rouge2: 1.30, rougeLsum: 12.99}
  untrained-16384:
    train: null
    recipe.max_source_tokens: 16384
    paper: {rouge1: 14.92, rouge2: 1.46, rougeLsum: 13.73}

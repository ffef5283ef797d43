# Table 2: both sizes, with and without BitFit, and the copy-first baselines.
extends: paper.yaml
baselines:
  first-raw: {method: first, words: 2048}
  first-extract: {method: first, words: 2048, keep: heuristic}
  all-raw: {method: first, words: 1000000}
  all-extract: {method: first, words: 1000000, keep: heuristic}
rows:
  base:
    paper: {rouge1: 40.80, rouge2: 9.75, rougeL: 16.50}
  base-bitfit:
    train.bitfit: true
    paper: {rouge1: 36.93, rouge2: 8.71, rougeL: 15.42}
  large:
    model: {arch: led_large, start: allenai/led-large-16384}
    paper: {rouge1: 41.51, rouge2: 9.78, rougeL: 16.20}
  large-bitfit:
    model: {arch: led_large, start: allenai/led-large-16384}
    train.bitfit: true
    paper: {rouge1: 40.41, rouge2: 10.45, rougeL: 16.37}

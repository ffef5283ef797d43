# Table 5: the attention window.
extends: paper_long.yaml
recipe: {max_source_tokens: 1000}
rows:
  window-32:
    model.window: 32
    paper: {rouge1: 48.39, rouge2: 18.75, rougeL: 23.68}
  window-64:
    model.window: 64
    paper: {rouge1: 48.93, rouge2: 19.28, rougeL: 24.25}
  window-128:
    model.window: 128
    paper: {rouge1: 48.96, rouge2: 19.34, rougeL: 24.37}
  window-256:
    model.window: 256
    paper: {rouge1: 49.47, rouge2: 19.94, rougeL: 24.82}
  window-512:
    model.window: 512
    paper: {rouge1: 49.43, rouge2: 19.86, rougeL: 24.77}

# Table 3: the three inputs at two lengths.
extends: paper.yaml
model: {arch: led_large, start: allenai/led-large-16384}
train: {bitfit: true}
rows:
  all-8192:
    recipe: {max_source_tokens: 8192, screenplay: {keep: all}}
    paper: {rouge2: 10.26}
  all-16384:
    recipe: {max_source_tokens: 16384, screenplay: {keep: all}}
    paper: {rouge2: 11.02}
  dialogue-8192:
    recipe: {max_source_tokens: 8192, screenplay: {keep: dialogue}}
    paper: {rouge2: 10.52}
  dialogue-16384:
    recipe: {max_source_tokens: 16384, screenplay: {keep: dialogue}}
    paper: {rouge2: 10.90}
  heuristic-8192:
    recipe: {max_source_tokens: 8192, screenplay: {keep: heuristic}}
    paper: {rouge2: 10.52}
  heuristic-16384:
    recipe: {max_source_tokens: 16384, screenplay: {keep: heuristic}}

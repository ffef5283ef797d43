# BART-Long-Graph beside PRIMERA (Xiao et al., 2022), the usual baseline since, fed and decoded as its authors do.
extends: paper.yaml
baselines:
  primera: {model: allenai/PRIMERA-multinews}
paper: {rouge1: 49.03, rouge2: 19.04, rougeL: 24.04}

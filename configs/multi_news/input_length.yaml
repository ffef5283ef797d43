# Tables 4 and 8: plain BART, and BART-Long at four input lengths.
extends: paper_long.yaml
evaluate: {metrics: [rouge, abstractiveness]}
rows:
  bart-500:
    model.arch: bart_large_baseline
    recipe.global_tokens: none
    paper: {rouge1: 49.22, rouge2: 18.88, rougeL: 23.88}
  long-500:
    recipe.max_source_tokens: 500
    paper: {rouge1: 48.54, rouge2: 18.56, rougeL: 23.78}
  long-1000:
    recipe.max_source_tokens: 1000
    paper: {rouge1: 49.15, rouge2: 19.50, rougeL: 24.47}
  long-1500:
    recipe.max_source_tokens: 1500
    paper: {rouge1: 48.79, rouge2: 19.14, rougeL: 24.16}
  long-2000:
    recipe.max_source_tokens: 2000
    paper: {rouge1: 48.96, rouge2: 19.34, rougeL: 24.37}

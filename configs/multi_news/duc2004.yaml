# Table 2: Table 1's checkpoints, tested on DUC-2004.
extends: paper.yaml
test_data: data/duc2004
evaluate: {metrics: [rouge1, rouge2, rougeSU4], word_limit: 100}
baselines:
  mmr: {method: mmr, words: 100}
  lexrank: {method: lexrank, words: 100}
  textrank: {method: textrank, words: 100}
rows:
  bart-long:
    model.arch: bart_large_long
    train: {max_epoch: 5, max_tokens: 1024}
    paper: {rouge1: 33.82, rouge2: 8.09, rougeSU4: 10.53}
  bart-long-graph:
    paper: {rouge1: 34.72, rouge2: 7.97, rougeSU4: 11.04}

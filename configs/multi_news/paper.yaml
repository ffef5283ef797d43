# BART-Long-Graph as Pasunuru et al. (2021) train it. The other files here change only what differs.
workers: 8
cache: runs/multi_news-stages
recipe:
  max_source_tokens: 500
  max_graph_tokens: 500
  lowercase: true
  clean: false
  share: strict
  # The paper's backend is allennlp, which `bartgraphsumm setup --allennlp` installs.
  graph: {backend: spacy}
model: {arch: bart_large_long_graph, start: facebook/bart-large}
train:
  max_epoch: 8
  max_tokens: 1500
  # The paper's four GPUs, each with an update frequency of 4.
  batches_per_update: 16
  processes: auto
  precision: float16
  tensorboard: true
paper: {rouge1: 49.03, rouge2: 19.04, rougeL: 24.04}

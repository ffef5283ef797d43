# BART-Long as the paper trains it.
extends: paper.yaml
model: {arch: bart_large_long}
train: {max_epoch: 5, max_tokens: 1024}
paper: {rouge1: 48.54, rouge2: 18.56, rougeL: 23.78}

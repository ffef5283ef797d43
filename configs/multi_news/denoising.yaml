# Pre-training: restore the text from a text and graph that lack some sentences. The paper gives no share.
extends: paper.yaml
recipe: {removed_sentence_share: 0.3}
train: {max_epoch: 1}
generate: {splits: []}

# Denoising pre-training, then fine-tuning. The paper reports no significant gain, and no figure.
extends: paper.yaml
model: {start: denoising.yaml}

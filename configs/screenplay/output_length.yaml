# Appendix B: the output length.
extends: paper.yaml
model: {arch: led_large, start: allenai/led-large-16384}
# Chosen by loss, so that rows which differ only in decoding share one checkpoint.
train: {bitfit: true, best_by: loss}
rows:
  output-128:
    generate: {min_len: 64, max_len: 128}
  output-256:
    generate: {min_len: 128, max_len: 256}
  output-512:
    generate: {min_len: 256, max_len: 512}
  output-768:
    generate: {min_len: 384, max_len: 768}
  output-1024:
    generate: {min_len: 512, max_len: 1023}

# Figure 2: the beam size.
extends: paper.yaml
model: {arch: led_large, start: allenai/led-large-16384}
# Chosen by loss, so that rows which differ only in decoding share one checkpoint.
train: {bitfit: true, best_by: loss}
rows:
  beam-1:
    generate.beam: 1
  beam-2:
    generate.beam: 2
  beam-3:
    generate.beam: 3
  beam-4:
    generate.beam: 4
  beam-5:
    generate.beam: 5
  beam-6:
    generate.beam: 6
  beam-7:
    generate.beam: 7
  beam-8:
    generate.beam: 8

"""BART, BART-Long and BART-Long-Graph in plain PyTorch, under fairseq's parameter names.

Sections are those of Pasunuru et al. (2021), or of the screenplay paper where that is named. In shapes, `dim` is the
model's width, `width` is `dim / heads`, and `tokens` counts a whole batch laid end to end without padding.
"""

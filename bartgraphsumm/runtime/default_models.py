"""The models that are used unless others are named. Our adapters, fitted weights and scores depend on their commits."""

from dataclasses import dataclass

WRITER_BASE = "facebook/bart-large-cnn"
# Every BART has this one's tokenizer, including fairseq's, whose checkpoints do not carry it.
BART_BASE = "facebook/bart-base"
CHECK_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MEANING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
RANKER_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
BERTSCORE_MODEL = "FacebookAI/roberta-large"
SUMMAC_MODEL = "facebook/bart-large-mnli"


@dataclass(frozen=True)
class Pin:
    """What a model's name means without `@REVISION`. `files` are all of that commit's that a loader here asks for."""

    commit: str
    files: tuple[str, ...]


_USUAL_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_WITH_TOKENIZER_CONFIG = (*_USUAL_FILES, "tokenizer_config.json")

PINS = {
    WRITER_BASE: Pin("37f520fa929c961707657b28798b30c003dd100b", (*_USUAL_FILES, "generation_config.json")),
    BART_BASE: Pin("aadd2ab0ae0c8268c7c9693540e9904811f36177", _USUAL_FILES),
    CHECK_MODEL: Pin("6f5cf0a2b59cabb106aca4c287eed12e357e90eb", _WITH_TOKENIZER_CONFIG),
    MEANING_MODEL: Pin("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", _WITH_TOKENIZER_CONFIG),
    RANKER_MODEL: Pin("233902d25c440f23af6f7d6e94d2946bac0bee0a", _WITH_TOKENIZER_CONFIG),
    BERTSCORE_MODEL: Pin("722cf37b1afa9454edce342e7895e588b6ff1d59", _WITH_TOKENIZER_CONFIG),
    SUMMAC_MODEL: Pin("d7645e127eaf1aefc7862fd59a17a5aa8558b8ce", _WITH_TOKENIZER_CONFIG),
}

"""Whether a summary follows from its source: evidence, marks and entailment."""

from bartgraphsumm.runtime.default_models import CHECK_MODEL

__all__ = ["CHECK_MODEL"]

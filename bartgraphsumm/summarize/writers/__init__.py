"""The writers. A new one is a subclass of `Writer` in a file here, and a case in `load_writer`."""

from contextlib import suppress

from bartgraphsumm.runtime.errors import ForeignModelError
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.writers.base import AnyWriter


def load_writer(loading: Loading) -> AnyWriter:
    """Each is imported only when it is wanted, since torch and the clients take seconds."""
    if loading.endpoint is not None:
        from bartgraphsumm.summarize.writers.endpoint import EndpointWriter

        return EndpointWriter(loading)

    from bartgraphsumm.summarize.writers.default import DefaultWriter

    loading.refuse("timeout", "api_key_env", beside="a local model")
    if loading.model is None:
        loading.refuse("prompt", beside="the default model, which follows no instructions")
        return DefaultWriter(loading)

    from bartgraphsumm.summarize.writers.bart import BartWriter

    with suppress(ForeignModelError):
        return BartWriter(loading)

    from bartgraphsumm.summarize.writers.transformers_models import load_transformers_writer

    return load_transformers_writer(loading)

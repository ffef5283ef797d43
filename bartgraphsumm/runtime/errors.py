"""The one exception that means "the input is wrong", as opposed to "the program is wrong"."""


class InputError(Exception):
    """Bad input or settings. The message is one line: where, what, and what to do about it."""


class ForeignModelError(InputError):
    """A model that our own BART cannot stand in for. transformers may still run it."""


class NoAnswerError(InputError):
    """A server gave nothing of use for one prompt. It may well answer the next."""

    def __init__(self, message: str, is_cut_off: bool = False) -> None:
        super().__init__(message)
        self.is_cut_off = is_cut_off


def require_format(origin: object, kind: str, stored: object, known: int) -> None:
    """Refuse a stored file whose `format` number is not the one that this version reads."""
    if stored != known:
        raise InputError(f"{origin} has {kind} format {stored}; upgrade bartgraphsumm to open it")

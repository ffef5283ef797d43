"""A user's text inside a prompt, between tags that it can neither close nor imitate."""

import re
from collections.abc import Iterable

_OWN_TAG = re.compile(r"<(?=[\s/]*(?:document|summary))", re.IGNORECASE)


def tagged(tag: str, texts: Iterable[str]) -> str:
    """Each text in a tag of its own, whose name starts with `document` or `summary`."""
    return "\n\n".join(f"<{tag}>\n{_OWN_TAG.sub('&lt;', text)}\n</{tag}>" for text in texts)

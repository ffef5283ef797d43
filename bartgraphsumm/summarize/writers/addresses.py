"""A server's address, and which key and headers may go to it."""

import os
import re
from contextlib import suppress
from urllib.parse import urlsplit

from bartgraphsumm.runtime.errors import InputError

HOW_TO_GIVE_A_KEY = "name the key's variable with --api-key-env (in Python and configs, api_key_env)"
# With its regional hosts, such as eu.api.openai.com.
_OPENAI_HOST = re.compile(r"([a-z]+\.)?api\.openai\.com\.?")


def base_url(endpoint: str) -> str:
    """The address before /chat/completions. A bare host gets the usual /v1."""
    try:
        parts = urlsplit(endpoint.strip())
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise InputError(f"--endpoint must be an address such as http://localhost:8000/v1, not {endpoint!r}")
    if parts.username or parts.password:
        raise InputError(f"--endpoint is shown in logs, so it takes no password; {HOW_TO_GIVE_A_KEY}")
    if parts.scheme == "http" and _is_openai(parts.geturl()):
        raise InputError(f"{parts.geturl()} would get the key unencrypted; begin the address with https://")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return parts._replace(netloc=parts.netloc.lower(), path=path or "/v1").geturl()


def key_for(url: str, named: str | None) -> tuple[str | None, str]:
    """The variable whose key goes to this `base_url`, if any, and that key, which may be empty."""
    variable = "OPENAI_API_KEY" if named is None and is_for_openai_account(url) else named
    key = os.environ.get(variable, "").strip() if variable else ""
    if named is not None and not key:
        # The name is not shown, since it may be the key itself, given by mistake.
        raise InputError("The variable that --api-key-env names is not set; give its name, without a $")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} has a line break or another character that no key has; set it again")
    return variable, key


def is_for_openai_account(url: str) -> bool:
    """Whether what OpenAI's variables hold may go to this `base_url`."""
    return _is_openai(url) or url == _users_openai_url()


def account_headers() -> set[str]:
    """The headers that OpenAI's client fills from those variables, less the two that a request needs."""
    custom = (line.partition(":")[0] for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n") if ":" in line)
    names = {"openai-organization", "openai-project", *(name.strip().lower() for name in custom)}
    return names - {"authorization", "content-type"}


def _is_openai(url: str) -> bool:
    return bool(_OPENAI_HOST.fullmatch(urlsplit(url).hostname or ""))


def _users_openai_url() -> str | None:
    with suppress(InputError):
        return base_url(os.environ.get("OPENAI_BASE_URL", ""))
    return None

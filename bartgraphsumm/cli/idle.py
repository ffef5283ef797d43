"""Options that the rest of a command line leaves with nothing to do."""

import logging

logger = logging.getLogger(__name__)


def warn_of_idle(reason: str, **options: object) -> None:
    """Name each of these that was given. They spoil no result, so a script that always passes them still runs."""
    for name, value in options.items():
        if value is not None and value is not False:
            logger.warning("--%s has no effect %s", name.replace("_", "-"), reason)

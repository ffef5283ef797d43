"""`read`."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.inputs import corpus_of
from bartgraphsumm.cli.terminal import harmless
from bartgraphsumm.runtime.formats import holds_records, write_lines
from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm_english.words import count_words, one_line

if TYPE_CHECKING:
    from bartgraphsumm.corpus.accounts import Account
    from bartgraphsumm.corpus.clusters import Cluster

logger = logging.getLogger(__name__)


def read(
    inputs: options.Inputs,
    output: options.Output = None,
    as_json: Annotated[
        bool, Option("--json", help="Write JSON Lines: each block with its role and place, and why it is set aside.")
    ] = False,
    no_clean: options.NoClean = False,
    screenplay: options.IsScreenplay = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Print the text that is taken from each document, from which summaries are made."""
    from bartgraphsumm.corpus.accounts import accounts_of

    claim(output)
    corpus = corpus_of(inputs, document_column, None, id_column, screenplay)
    taken = 0
    set_aside: Counter[str] = Counter()

    def accounts(cluster: "Cluster") -> Iterator["Account"]:
        nonlocal taken
        for account in accounts_of(cluster, not no_clean):
            taken += count_words(account.read.text)
            set_aside.update(account.words_set_aside())
            yield account

    clusters = iter(corpus)
    first_two = list(islice(clusters, 2))
    every = chain.from_iterable(map(accounts, chain(first_two, clusters)))
    if as_json or holds_records(output):
        write_lines(output, (json.dumps(account.to_json()) for account in every))
    else:
        write_lines(output, map(harmless, _texts(every, has_clusters=len(first_two) > 1)))
    reasons = ", ".join(f"{reason} {count}" for reason, count in (+set_aside).most_common())
    logger.info("Words read: %d. Set aside: %d%s.", taken, set_aside.total(), f" ({reasons})" if reasons else "")


def _texts(accounts: Iterator["Account"], has_clusters: bool) -> Iterator[str]:
    """One document's text stands alone. Several each get a title, as from `head`."""
    for number, account in enumerate(accounts):
        cluster, name = account.cluster, one_line(account.name)
        if has_clusters and not (account.given.name and name.startswith(cluster.id)):
            name = f"{one_line(cluster.id)}/{name}"
        if has_clusters or len(cluster.documents) > 1:
            yield f"\n==> {name} <==" if number else f"==> {name} <=="
        if account.read.text:
            yield account.read.text.rstrip()

"""Every option of summarizing, for Python, the command line and a config's baselines.

`--help` imports this module, so it imports nothing heavy. An option that is None is left to the writer.
"""

import sys
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal

from bartgraphsumm.decoding.settings import MAX_BEAM, Dtype, Sampling, Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given
from bartgraphsumm.summarize.declaring import About, Options

# Less of an input says nothing.
FEWEST_SOURCE_TOKENS = 8
# The ranker reads it with each sentence.
_LONGEST_QUERY = 500


@dataclass(frozen=True, kw_only=True)
class Loading(Options):
    """Which writer to load, and how it reads. A writer refuses the options that it would ignore."""

    model: Annotated[
        str | None, About("A hub name, a folder, a checkpoint, or a server's model (default: the shipped adapter).")
    ] = None
    endpoint: Annotated[str | None, About("Send the text to this OpenAI-compatible server.", metavar="URL")] = None
    api_key_env: Annotated[
        str | None,
        About("The variable with that server's key (default: OPENAI_API_KEY, for OpenAI only).", metavar="NAME"),
    ] = None
    timeout: Annotated[
        float | None, About("Seconds to wait for each answer of that server (default 300).", 0.001, 86_400)
    ] = None
    prompt: Annotated[
        str | None,
        About(
            "Your own instruction, which may have {documents} and {words}: a file, or in Python its text.",
            metavar="FILE",
        ),
    ] = None
    device: Annotated[str, About("cpu, cuda or cuda:N; auto takes a GPU if there is one.")] = "auto"
    dtype: Annotated[Dtype, About("float32, bfloat16, float16, int8, or auto for the fastest.")] = "float32"
    max_source_tokens: Annotated[
        int | None, About("Tokens of text that the model reads in one pass (default: its own).", FEWEST_SOURCE_TOKENS)
    ] = None
    clean: Annotated[
        bool | None, About("Remove crawl notices, boilerplate and duplicates (default: yes, or as the model learnt).")
    ] = None
    keep: Annotated[
        str | None, About("What is read of a screenplay: heuristic, salient (learnt), all, or the omitted dialogue.")
    ] = None
    nli_model: Annotated[
        str | PathLike[str] | None, About("An entailment model's name or folder, in place of the default.")
    ] = None

    @property
    def cleans(self) -> bool:
        """Whether documents are cleaned for a baseline, or for a writer that has no recipe."""
        return self.clean is not False


@dataclass(frozen=True, kw_only=True)
class Decoding(Options):
    """How long a text a writer makes, and how it finds it. `Search` and `Sampling` hold the limits not given here."""

    words: Annotated[int | None, About("At most this many words; a model ends on a whole sentence.", 1)] = None
    beam: Annotated[int | None, About("Beam size (default: the model's own, or 4; 1 for a chat model).")] = None
    min_len: Annotated[int | None, About("Fewest tokens in a summary.")] = None
    max_len: Annotated[int | None, About("Most tokens in a summary (default: the model's own, or 500).")] = None
    lenpen: Annotated[float | None, About("Length penalty; higher is longer (default: the model's own, or 2).")] = None
    no_repeat_ngram: Annotated[
        int | None, About("Never repeat this many tokens; 0 allows any (default: the model's own, or 3).")
    ] = None
    nbest: Annotated[
        int | None, About("Give the N best candidates with their scores; implies --json.", 1, MAX_BEAM, metavar="N")
    ] = None
    sampling: Annotated[bool, About("Draw tokens at random, in place of beam search.")] = False
    temperature: Annotated[float | None, About("Sample at this temperature (default 1).")] = None
    top_k: Annotated[int | None, About("Sample from only so many of the likeliest tokens.")] = None
    top_p: Annotated[float | None, About("Sample from the fewest tokens that hold this probability.")] = None
    seed: Annotated[int | None, About("For sampling: the same seed gives the same summary (default 1).")] = None
    batch_size: Annotated[int | None, About("Texts decoded at once (default 8; 32 short ones).", 1)] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        # Building a search is what checks these options.
        self.search(Search(), sys.maxsize if self.max_len is None else self.max_len, self.min_len or 0)
        if self.draws and self.beam not in (None, 1, self.candidates):
            raise InputError("Sampling has no beam; --nbest says how many samples to draw")
        if not self.draws and self.seed is not None:
            raise InputError("A seed has no effect on beam search; add --sampling")
        if not self.draws and self.beam is not None and self.beam < self.candidates:
            raise InputError(f"A beam of {self.beam} cannot find the {self.nbest} best; raise --beam, or leave it out")

    @property
    def candidates(self) -> int:
        return self.nbest or 1

    @property
    def draws(self) -> Sampling | None:
        """How tokens are drawn, or None for beam search. Each option that shapes the draws implies `sampling`."""
        shape = given(temperature=self.temperature, top_k=self.top_k, top_p=self.top_p)
        return Sampling(**shape, **given(seed=self.seed)) if self.sampling or shape else None

    @property
    def has_token_lengths(self) -> bool:
        return self.min_len is not None or self.max_len is not None

    def search(self, usual: Search, max_len: int, min_len: int = 0) -> Search:
        """The writer's usual search with the user's settings. For sampling, its `beam` is the number of samples."""
        own = given(beam=self.beam, lenpen=self.lenpen, no_repeat_ngram=self.no_repeat_ngram)
        search = replace(usual, min_len=min_len, max_len=max_len, **own)
        return replace(search, beam=self.candidates if self.draws else max(search.beam, self.candidates))


@dataclass(frozen=True, kw_only=True)
class Request(Decoding):
    """What a user asks of each summary."""

    strategy: Annotated[
        Literal["auto", "one-pass", "parts", "plot", "extract"],
        About("What the model reads: one-pass, parts, plot or extract; auto suits the input and the model."),
    ] = "auto"
    style: Annotated[
        Literal["paragraph", "bullets", "minutes"],
        About("The summary's form: paragraph, or with a chat model or a server, bullets or minutes."),
    ] = "paragraph"
    query: Annotated[str | None, About("A question or a topic: summarize only what bears on it.", metavar="TEXT")] = (
        None
    )
    repair: Annotated[
        bool | None, About("Mend the sentences that fail the check (default: only for the default model).")
    ] = None
    cite: Annotated[bool, About("Give each sentence its verdict and sources; a command then writes JSON Lines.")] = (
        False
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query is None:
            return
        if not any(map(str.isalnum, self.query)):
            raise InputError(f'A query is a question or a topic in words, such as "Who pays?", not {self.query!r}')
        if len(self.query) > _LONGEST_QUERY:
            raise InputError(f"A query of {len(self.query)} characters is past the limit of {_LONGEST_QUERY}")

    @property
    def wants_the_model(self) -> bool:
        """Whether the settings ask for the model's own words, however short the text is."""
        is_shaped = self.strategy != "auto" or self.style != "paragraph"
        return bool(self.has_token_lengths or self.draws or self.candidates > 1 or is_shaped)

    def repairs_for(self, is_usual: bool) -> bool:
        """Whether to repair what a writer writes. `is_usual` says if that is done for this writer unasked."""
        if self.repair is not None:
            return self.repair
        # A repair may leave fewer tokens than the user asked for.
        return is_usual and not self.has_token_lengths


@dataclass(frozen=True, kw_only=True)
class CommandOptions(Options):
    """What the command and a config's baseline take besides. Python has calls of its own for these."""

    method: Annotated[str, About("model, or a baseline: lead, first, salient, lexrank, textrank, mmr.")] = "model"
    report: Annotated[Path | None, About("Also show the source of each sentence.", metavar="PAGE.html")] = None
    check: Annotated[bool, About("Give each sentence a verdict, with the reason for any doubt.")] = False
    screenplay: Annotated[bool | None, About("Whether the files are screenplays (default: by their look).")] = None
    document_column: Annotated[list[str] | None, About("A table's or record's field of text; may be repeated.")] = None
    id_column: Annotated[str | None, About("The field that names each cluster.")] = None
    query_column: Annotated[str | None, About("The field that has each cluster's own --query.")] = None
    shard: Annotated[str | None, About("Do part I of N, from 0. `cat` merges the outputs.", metavar="I/N")] = None

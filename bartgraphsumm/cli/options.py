"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.cli.flags import flag
from bartgraphsumm.summarize.options import CommandOptions, Decoding, Loading

Inputs = Annotated[
    list[Path], Argument(help="One cluster's documents, folders of documents, corpora, or - for standard input.")
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file, not to standard output.")]
Form = Annotated[
    str | None, Option("--format", help="table, json, csv, markdown or latex (default: by the output's name).")
]
NoClean = Annotated[bool, Option("--no-clean", help="Keep crawl notices, boilerplate and duplicate documents.")]
DocumentColumn = Annotated[list[str] | None, flag(CommandOptions, "document_column")]
SummaryColumn = Annotated[str | None, Option(help="The field that holds the reference summary.")]
IdColumn = Annotated[str | None, flag(CommandOptions, "id_column")]
IsScreenplay = Annotated[bool | None, flag(CommandOptions, "screenplay")]
Keep = Annotated[str | None, flag(Loading, "keep")]
Speeches = Annotated[int | None, Option(help="How many of each character's first speeches to keep (default 3).")]
Fit = Annotated[str | None, Option(help="Past the budget: story (default) samples every part; cut keeps the start.")]
Workers = Annotated[int, Option(help="Processes to work in.")]
Shard = Annotated[str | None, flag(CommandOptions, "shard")]

Backend = Annotated[str | None, Option(help="What finds triples and coreference: spacy (default) or allennlp.")]
Pipeline = Annotated[str | None, Option(help="A spaCy pipeline's name or path (default en_core_web_sm).")]
MaxWords = Annotated[int | None, Option(help="Words of each cluster that the graph reads (default 2000).")]
Threshold = Annotated[float | None, Option(help="TF-IDF similarity from which phrases merge (default 0.5).")]
Order = Annotated[str | None, Option(help="paper (default), or coverage: first what the opening text lacks.")]
Qualifiers = Annotated[bool | None, Option(help="Write a fact's source or condition on its edge (default).")]
CoreferenceArchive = Annotated[str | None, Option(help="For allennlp: a path or URL, in place of the published model.")]
OpenieArchive = CoreferenceArchive

Beam = Annotated[int | None, flag(Decoding, "beam")]
MinLen = Annotated[int | None, flag(Decoding, "min_len")]
MaxLen = Annotated[int | None, flag(Decoding, "max_len")]
Lenpen = Annotated[float | None, flag(Decoding, "lenpen")]
NoRepeatNgram = Annotated[int | None, flag(Decoding, "no_repeat_ngram")]
Device = Annotated[str | None, flag(Loading, "device")]
ServedModel = Annotated[str | None, Option(help="The server's name for the model, if it has several.")]
ApiKeyEnv = Annotated[str | None, flag(Loading, "api_key_env")]
Timeout = Annotated[float | None, flag(Loading, "timeout")]
Check = Annotated[bool, flag(CommandOptions, "check")]
NliModel = Annotated[str | None, flag(Loading, "nli_model")]

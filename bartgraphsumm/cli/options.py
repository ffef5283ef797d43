"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Inputs = Annotated[
    list[Path], Argument(help="One cluster's documents, folders of documents, corpora, or - for standard input.")
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file, not to standard output.")]
Form = Annotated[
    str | None, Option("--format", help="table, json, csv, markdown or latex (default: by the output's name).")
]
NoClean = Annotated[bool, Option("--no-clean", help="Keep crawl notices, boilerplate and duplicate documents.")]
DocumentColumn = Annotated[list[str] | None, Option(help="A table's or record's field of text; may be repeated.")]
SummaryColumn = Annotated[str | None, Option(help="The field that holds the reference summary.")]
IdColumn = Annotated[str | None, Option(help="The field that names each cluster.")]
IsScreenplay = Annotated[bool | None, Option(help="Whether the files are screenplays (default: by their look).")]
Keep = Annotated[str | None, Option(help="Of a screenplay: heuristic, salient (learnt), all, or the omitted dialogue.")]
Speeches = Annotated[int | None, Option(help="How many of each character's first speeches to keep (default 3).")]
Fit = Annotated[str | None, Option(help="Past the budget: story (default) samples every part; cut keeps the start.")]
Workers = Annotated[int, Option(help="Processes to work in.")]
Shard = Annotated[str | None, Option(metavar="I/N", help="Do part I of N, from 0. `cat` merges the outputs.")]

Backend = Annotated[str | None, Option(help="What finds triples and coreference: spacy (default) or allennlp.")]
Pipeline = Annotated[str | None, Option(help="A spaCy pipeline's name or path (default en_core_web_sm).")]
MaxWords = Annotated[int | None, Option(help="Words of each cluster that the graph reads (default 2000).")]
Threshold = Annotated[float | None, Option(help="TF-IDF similarity from which phrases merge (default 0.5).")]
Order = Annotated[str | None, Option(help="paper (default), or coverage: first what the opening text lacks.")]
Qualifiers = Annotated[bool | None, Option(help="Write a fact's source or condition on its edge (default).")]
CoreferenceArchive = Annotated[str | None, Option(help="For allennlp: a path or URL, in place of the published model.")]
OpenieArchive = CoreferenceArchive

Beam = Annotated[int | None, Option(help="Beam size (default: the model's own, or 4).")]
MinLen = Annotated[int | None, Option(help="Fewest tokens in a summary.")]
MaxLen = Annotated[int | None, Option(help="Most tokens in a summary (default: the model's own, or 500).")]
Lenpen = Annotated[float | None, Option(help="Length penalty; higher is longer (default: the model's own, or 2).")]
NoRepeatNgram = Annotated[
    int | None, Option(help="Never repeat this many tokens; 0 allows any (default: the model's own, or 3).")
]
BatchSize = Annotated[int | None, Option(help="Texts decoded at once (default 8; 32 short ones).")]
Device = Annotated[str | None, Option(help="cpu, cuda or cuda:N (default: a GPU if there is one).")]
Dtype = Annotated[str | None, Option(help="auto, float32 (default), bfloat16, float16 or int8.")]
Nbest = Annotated[
    int | None, Option(metavar="N", help="Write the N best candidates with their scores; implies --json.")
]
Sampling = Annotated[bool, Option("--sampling", help="Draw tokens at random, in place of beam search.")]
Temperature = Annotated[float | None, Option(help="Sample at this temperature (default 1).")]
TopK = Annotated[int | None, Option(help="Sample from only so many of the likeliest tokens.")]
TopP = Annotated[float | None, Option(help="Sample from the fewest tokens that hold this probability.")]
SamplingSeed = Annotated[int | None, Option(help="For sampling (default 1).")]
AsJson = Annotated[bool, Option("--json", help="Write JSON Lines with each summary's sentences, score and sources.")]
Check = Annotated[bool, Option("--check", help="Give each sentence a verdict, with the reason for any doubt.")]
NliModel = Annotated[str | None, Option(help="An entailment model's name or folder, in place of the default.")]
Words = Annotated[int | None, Option(help="At most this many words; a model ends on a whole sentence.")]

"""Answers to people's questions on meetings or stories: the default against `--method salient`, by ROUGE.

A line of the file is {"documents", "questions": [{"query", "answer" or "answers"}]}, as for QMSum and SQuALITY.
"""

import gzip
import json
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

from bartgraphsumm.corpus.given import as_cluster
from bartgraphsumm.evaluation import Evaluator
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.system import System


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path)
    arguments.add_argument("--every", type=int, default=1, help="take only every Nth question")
    arguments.add_argument("--words", type=int, default=100)
    options = arguments.parse_args()
    with gzip.open(options.file, "rt", encoding="utf-8") as file:
        asked = [(record["documents"], each) for record in map(json.loads, file) for each in record["questions"]]
    answers, references = defaultdict(list), []
    for documents, question in asked[:: options.every]:
        request = Request(query=question["query"], words=options.words)
        for method in ("model", "salient"):
            (written,) = System(method, request=request).write([as_cluster(documents)])
            answers[method].append(written.text)
        references.append(question.get("answers") or [question["answer"]])
    for method, texts in answers.items():
        scores = Evaluator().score(texts, references)
        print(f"{method}, {len(texts)} questions: {scores.headline('rouge1'):.1f} / {scores.headline('rouge2'):.1f}")


if __name__ == "__main__":
    main()

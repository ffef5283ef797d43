"""How often the check agrees with people, on the quarter of their sources that it was not taught on.

A line of each file is {"set", "documents", "summary", "faithful"}. A summary passes if each sentence is supported.
"""

from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from bartgraphsumm import cite
from bartgraphsumm_english.words import one_line
from scripts.labelled_sentences import is_set_aside, records_in


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("labels", type=Path, nargs="+")
    passes: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    for record in filter(is_set_aside, records_in(arguments.parse_args().labels)):
        sentences = cite(one_line(record["summary"]), record["documents"])
        passes[record["set"], record["faithful"]].append(all(each.verdict == "supported" for each in sentences))
    accuracies = []
    for name in sorted({name for name, _ in passes}):
        faithful, others = passes[name, True], passes[name, False]
        accuracies.append(50 * (fmean(faithful) + 1 - fmean(others)))
        print(
            f"{name}: {accuracies[-1]:.1f} ({sum(faithful)} of {len(faithful)} faithful summaries pass, "
            f"{others.count(False)} of {len(others)} others are caught)"
        )
    print(f"Balanced accuracy {fmean(accuracies):.1f}")


if __name__ == "__main__":
    main()

"""Writes the pairs that the plot writer is taught on: a sequence as it will read one, and sentences that it supports.

The sentences are those of the reference plots that align well with the script, and the retellings of a table.
"""

import csv
import random
import re
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.screenplay.alignment import Link, align
from bartgraphsumm.screenplay.highlights import Highlights
from bartgraphsumm.screenplay.story import Story, terms_of
from bartgraphsumm.summarize.plots.sequences import USUAL_COUNT, USUAL_TOKENS, sequences_of
from graph_construction.sentences import split_sentences

# A reference's sentence is taught if its window holds this share of its weight, and the input this share of its words.
LEAST_HELD = 0.5
LEAST_IN_INPUT = 0.7
# A retelling was written from its input, and loses a sentence only where that input has since changed.
LEAST_IF_RETOLD = 0.5
# Each copy of a pair reads so many more tokens, at most, and has other names.
MOST_EXTRA_TOKENS = 160
# A retelling's sentence is also taught alone, with so many statements around those that support it.
CONTEXT = 4
ACTOR = re.compile(r" ?\([^()]*\)")

Cost = Callable[[str], int]
Pair = tuple[str, str]


@dataclass(frozen=True)
class Lesson:
    """Sentences about a stretch of a film, and the statements that its input must have."""

    highlights: Highlights
    stretch: range
    required: Sequence[int]
    target: str
    tokens: int = USUAL_TOKENS

    def pair(self, cost: Cost, extra_tokens: int = 0) -> Pair:
        chosen = self.highlights.within(self.stretch, self.tokens + extra_tokens, cost, self.required)
        return self.highlights.prose(chosen), self.target


def aligned_lessons(highlights: Highlights, plot: str, cost: Cost) -> Iterator[Lesson]:
    links = align(split_sentences(ACTOR.sub("", plot)), highlights.words)
    for stretch in sequences_of(highlights, USUAL_COUNT):
        own = [link for link in links if link.held >= LEAST_HELD and link.supports[0] in stretch]
        required = [number for link in own for number in link.supports if number in stretch]
        if own:
            source, _ = Lesson(highlights, stretch, required, "").pair(cost)
            if sentences := [link.sentence for link in own if is_supported(link.sentence, source, LEAST_IN_INPUT)]:
                yield Lesson(highlights, stretch, required, " ".join(sentences))


def is_supported(sentence: str, source: str, least_share: float) -> bool:
    terms, held = terms_of(sentence), terms_of(source)
    names = terms_of(" ".join(word for word in sentence.split()[1:] if word.istitle()))
    return names <= held and len(terms & held) >= max(least_share * len(terms), 3)


def retold_lessons(highlights: Highlights, rows: Iterable[Mapping[str, str]], cost: Cost) -> Iterator[Lesson]:
    """A row's `start` and `end` are shares of the film's statements."""
    count = len(highlights.story.statements)
    for row in rows:
        stretch = range(round(float(row["start"]) * count), round(float(row["end"]) * count))
        read = highlights.within(stretch, USUAL_TOKENS, cost)
        source = highlights.prose(read)
        sentences = [each for each in split_sentences(row["retelling"]) if is_supported(each, source, LEAST_IF_RETOLD)]
        if sentences:
            yield Lesson(highlights, stretch, read, " ".join(sentences))
        links = [highlights.words.link(sentence, read) for sentence in sentences]
        if len(links) > 1 and (best := max(links, key=lambda link: link.held)).held >= LEAST_HELD:
            yield lesson_of_one(highlights, best, read, cost)


def lesson_of_one(highlights: Highlights, link: Link, read: Sequence[int], cost: Cost) -> Lesson:
    """Short scripts and short summaries give the writer less to read."""
    first, last = read.index(min(link.supports)), read.index(max(link.supports))
    part = read[max(0, first - CONTEXT) : last + CONTEXT + 1]
    return Lesson(highlights, range(part[0], part[-1] + 1), part, link.sentence, cost(highlights.prose(part)))


@cache
def genders_of(story: Story) -> dict[str, str]:
    """The pronoun that the action mostly has beside each one-word name, and "" for the other words of full names."""
    genders = {}
    for character in story.cast:
        if character.is_named and character.name.isalpha():
            texts = [
                each.words.lower() for each in story.statements if not each.speaker and character.name in each.words
            ]
            uses = Counter(re.findall(r"\b(?:he|his|she|her)\b", " ".join(texts)))
            genders |= dict.fromkeys(set(character.full_name.split()) - genders.keys(), "")
            genders[character.name] = "she" if uses["she"] + uses["her"] > uses["he"] + uses["his"] else "he"
    return genders


def renamed(pair: Pair, genders: Mapping[str, str], names: Mapping[str, list[str]], chance: random.Random) -> Pair:
    """With other films' names, so that the writer learns to copy a name and not to remember it."""
    words = set(re.findall(r"\w+", " ".join(pair)))
    others: dict[str, str] = {}
    for name in sorted(words & genders.keys()):
        other = chance.choice(names[genders[name]])
        if other not in words and other not in others.values():
            others[name] = other
    source, target = (re.sub(r"\w+", lambda word: others.get(word[0], word[0]), text) for text in pair)
    return source, target


def varied_pairs(lessons: Sequence[Lesson], copies: int, cost: Cost) -> list[Pair]:
    names = defaultdict(list)
    for story in dict.fromkeys(lesson.highlights.story for lesson in lessons):
        for name, gender in sorted(genders_of(story).items()):
            names[gender].append(name)
    chance = random.Random(1)
    pairs = [lesson.pair(cost) for lesson in lessons]
    for lesson in lessons * (copies - 1):
        pair = lesson.pair(cost, chance.randrange(MOST_EXTRA_TOKENS))
        pairs.append(renamed(pair, genders_of(lesson.highlights.story), names, chance))
    chance.shuffle(pairs)
    return pairs


def lessons_of(clusters: Iterable[Cluster], rows: Sequence[Mapping[str, str]], cost: Cost) -> dict[str, list[Lesson]]:
    lessons: dict[str, list[Lesson]] = {"aligned": [], "retold": []}
    for cluster in clusters:
        if cluster.screenplay and cluster.summary:
            highlights = Highlights(Story(cluster.screenplay))
            lessons["aligned"] += aligned_lessons(highlights, cluster.summary, cost)
            lessons["retold"] += retold_lessons(highlights, [row for row in rows if row["film"] == cluster.id], cost)
    return lessons


def write_pairs(pairs: Sequence[Pair], stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, texts in zip((".source", ".target"), zip(*pairs, strict=True), strict=True):
        stem.with_suffix(suffix).write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    print(f"{stem}: {len(pairs)} pairs")


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path, help="Screenplays with their plots, in splits.")
    arguments.add_argument("-o", "--output", type=Path, required=True, help="A folder for the line files.")
    arguments.add_argument("--retellings", type=Path, default=Path("configs/screenplay/retellings.tsv"))
    arguments.add_argument("--targets", nargs="+", choices=("aligned", "retold"), default=["aligned", "retold"])
    arguments.add_argument("--copies", type=int, default=6)
    options = arguments.parse_args()
    encode = Vocabulary.load().encode
    cost = cache(lambda text: len(encode(" " + text)))
    with options.retellings.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    splits = find_splits(options.data)
    lessons = lessons_of(splits["train"].clusters(), rows, cost)
    chosen = [lesson for kind in options.targets for lesson in lessons[kind]]
    write_pairs(varied_pairs(chosen, options.copies, cost), options.output / "train")
    held_out = lessons_of(splits["valid"].clusters(), [], cost)["aligned"]
    write_pairs([lesson.pair(cost) for lesson in held_out], options.output / "val")


if __name__ == "__main__":
    main()

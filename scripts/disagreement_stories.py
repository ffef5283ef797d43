"""Read the model-written stories that teach the check to see disagreement. Their folder's README has the format."""

import datetime
import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind

LABELS = {"S": ("stands",), "F": ("false",), "R": ("replaced",), "D": ("disputed",)}
_LINE = re.compile(r"(\d+) (.+)")
_CLAIM = re.compile(r"([SFRD]) ?([\d, ]*)\| (.+)")
_IS_CREDITED = re.compile(r"\b(?:said|says?|according|told|reported)\b")
_CREDITS = ("police said", "officials said", "a spokesman said", "authorities say", "according to reports")
_VARIED = 0.45
_FIRST_DAY = datetime.date(2020, 1, 1)


@dataclass(frozen=True)
class Claim:
    """One of its `labels` is true. `against` has the passages that replace or dispute it."""

    text: str
    labels: tuple[str, ...]
    against: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Story:
    documents: list[Document]
    claims: list[Claim]


def stories_in(path: Path, is_varied: bool = False) -> Iterator[Story]:
    """`is_varied` makes them more like real text: news credits its facts, claims are joined, and talk wanders on."""
    texts = re.split(r"(?m)^# ", path.read_text(encoding="utf-8"))[1:]
    for text, other in zip(texts, [*texts[1:], texts[0]], strict=True):
        if not is_varied:
            yield _story(text)
        elif text.startswith("talk"):
            turns = re.findall(r"(?m)^\d+ .+", other) if random.random() < _VARIED else []
            yield _with_joined_claims(_story(text + "".join(f"\n100{turn}" for turn in turns)))
        else:
            yield _with_joined_claims(_story(_with_credits(text)))


def article_stories_in(path: Path, articles: Mapping[str, str]) -> Iterator[Story]:
    """Claims on real articles, which the file names only by their keys."""
    for key, claims in re.findall(r"(?m)^# article (\w+)\n((?:.+\n?)+)", path.read_text(encoding="utf-8")):
        documents = numbered_documents(Cluster.of_texts("", [articles[key]]), should_clean=True)
        yield Story(list(documents.values()), _claims(claims, {}))


def _with_credits(text: str) -> str:
    """A closing "police said" does not make a fact an old one."""
    credit = random.choice(_CREDITS)

    def credited(line: re.Match[str]) -> str:
        return f"{line[1]}, {credit}." if random.random() < _VARIED and not _IS_CREDITED.search(line[0]) else line[0]

    return re.sub(r"(?m)^(.+\w)\.$", credited, text)


def _with_joined_claims(story: Story) -> Story:
    """A claim keeps its label when one that stands is joined to it."""
    claims = []
    for claim in story.claims:
        others = [each.text for each in story.claims if each is not claim and each.labels == LABELS["S"]]
        if others and random.random() < _VARIED / 2:
            first, second = random.sample([claim.text, random.choice(others)], 2)
            claim = replace(claim, text=f"{first.removesuffix('.')}, and {re.sub('^The ', 'the ', second)}")
        claims.append(claim)
    return replace(story, claims=claims)


def _story(text: str) -> Story:
    kind = text.split()[0]
    parts = list(enumerate(text.split("\n--\n")))
    random.Random(text).shuffle(parts)
    documents, places = [], {}
    for day, part in parts:
        own = ""
        for line in filter(None, map(_LINE.fullmatch, part.splitlines())):
            places[line[1]] = Place(len(documents), len(own), len(own) + len(line[2]))
            own += line[2] + "\n\n"
        date = _FIRST_DAY + datetime.timedelta(day) if kind == "dated" else None
        documents.append(Document(own, date=date, marked_kind=Kind.CONVERSATION if kind == "talk" else Kind.PROSE))
    return Story(documents, _claims(text, places))


def _claims(text: str, places: Mapping[str, Place]) -> list[Claim]:
    return [
        Claim(claim[3], LABELS[claim[1]], tuple(places[number] for number in re.findall(r"\d+", claim[2])))
        for claim in filter(None, map(_CLAIM.fullmatch, text.splitlines()))
    ]

"""A corpus for training, whose targets a teacher writes. A stopped run resumes."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.held import HeldCorpus
from bartgraphsumm.corpus.splits import SPLIT_NAMES
from bartgraphsumm.experiments.lessons import Student, Teacher, checked
from bartgraphsumm.experiments.loading import load_experiments
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.formats import write_lines
from bartgraphsumm.runtime.outputs import OutputFolder
from bartgraphsumm.runtime.parallel import in_threads
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.resuming import write_resumably

logger = logging.getLogger(__name__)

_LOG = "lessons.jsonl"
_LOG_OPENING = b'{"teacher": '
_FILES = {split: f"{spellings[0]}.jsonl" for split, spellings in SPLIT_NAMES.items()}
# A split that the corpus lacks gets one in so many of the training clusters.
_HELD_OUT_EVERY = 20


@dataclass(frozen=True)
class _Origin:
    """A lesson's split, and the place there of its cluster. A film's sequences share one."""

    split: str
    place: int


def student_of(config: Path | None) -> Student:
    """The model that this config trains, or one with the default recipe."""
    if config is None:
        return Student(Recipe(), Vocabulary.load())
    experiments = load_experiments(config)
    # Only PRIMERA's tokens differ from BART's.
    starts = [each.model.start if each.recipe.global_tokens == "documents" else None for each in experiments]
    vocabulary = Vocabulary.load(starts[0])
    first, *others = (Student(each.recipe, vocabulary) for each in experiments)
    for other in others:
        try:
            first.recipe.require_same_input(other.recipe, "a row", "another")
        except InputError:
            raise InputError(f"{config}: its rows read different texts; give a config with one recipe") from None
    if first.recipe.references == "grounded":
        logger.warning("%s would revise the teacher's targets; run it with recipe.references=whole", config)
    return first


def require_free(output: Path) -> None:
    """Raise unless the folder's files are an earlier run's to replace."""
    names, is_ours = [_LOG, *_FILES.values()], False
    if (output / _LOG).is_file():
        with (output / _LOG).open("rb") as log:
            is_ours = log.read(len(_LOG_OPENING)) == _LOG_OPENING
    OutputFolder(output, _LOG, names if is_ours else ()).require_free(names)


def teach(
    splits: Mapping[str, Iterable[Cluster]], output: Path, teacher: Teacher, nli_model: str, device: str, at_once: int
) -> None:
    """Write the three splits, and a log with each cluster's lesson. A test split with references is only copied."""
    held = {name: HeldCorpus(clusters) for name, clusters in splits.items()}
    is_copied = "test" in held and not teacher.of_sequences and all(each.summary for each in held["test"])
    copied = held.pop("test") if is_copied else ()
    clusters, origins = _to_teach(held, teacher)
    log, name, student = output / _LOG, teacher.server.profile.name, teacher.student
    # Before any answer is paid for.
    checker = shared_checker(nli_model, device)

    def lines_from(done: int) -> Iterator[str]:
        inputs = ((cluster, student.reads(cluster)) for cluster in clusters.after(done))
        answers = in_threads(lambda each: (each[0].id, teacher.lesson_on(*each)), inputs, at_once)
        for cluster_id, lesson in track(answers, "Teaching", len(clusters) - done):
            yield json.dumps({"teacher": name, "id": cluster_id, **asdict(checked(lesson, checker))})

    asked = [teacher.server.profile.loading.endpoint, name, teacher.instruction, teacher.words, teacher.of_sequences]
    identity = [asked, student.recipe.to_json(), nli_model, clusters.fingerprint]
    with teacher.server.job(log):
        write_resumably(log, lambda: fingerprint(identity), lines_from)
        targets = _targets_in(log)
        homes = _homes({origins[place] for place in targets}, [each for each in _FILES if each not in splits])
        places = {split: [each for each in targets if homes[origins[each]] == split] for split in _FILES}
        counts = {split: len(own) for split, own in places.items()} | ({"test": len(copied)} if copied else {})
        if not all(counts.values()):
            raise InputError(f"Too few targets to give each split one; add clusters, or see the reasons in {log}")
        for split, own in places.items():
            taught = (replace(clusters[each], summary=targets[each], other_summaries=()) for each in own)
            records = (each.to_json() for each in (taught if own else copied))
            write_lines(output / _FILES[split], map(json.dumps, records))
    logger.info("%s: %s", output, ", ".join(f"{count} {split}" for split, count in counts.items()))
    if not copied:
        logger.info("The test split's references are model-written too.")


def _to_teach(splits: Mapping[str, HeldCorpus], teacher: Teacher) -> tuple[HeldCorpus, list[_Origin]]:
    origins = []

    def clusters() -> Iterator[Cluster]:
        for split, corpus in splits.items():
            for place, cluster in enumerate(corpus):
                for each in teacher.student.sequences(cluster) if teacher.of_sequences else [cluster]:
                    origins.append(_Origin(split, place))
                    yield each

    return HeldCorpus(clusters()), origins


def _targets_in(log: Path) -> dict[int, str]:
    """The targets that are kept, by their places. All outcomes are counted, also those from before a stop."""
    targets, outcomes = {}, Counter({"kept": 0})
    with log.open(encoding="utf-8") as lines:
        for place, lesson in enumerate(map(json.loads, lines)):
            outcomes[lesson["outcome"]] += 1
            if lesson["outcome"] == "kept":
                targets[place] = lesson["summary"]
    logger.info("Targets: %s.", ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    return targets


def _homes(origins: set[_Origin], missing: Sequence[str]) -> dict[_Origin, str]:
    """The split that each cluster goes to. The missing ones take training clusters at even intervals."""
    homes = {origin: origin.split for origin in origins}
    training = sorted((each for each in origins if each.split == "train"), key=lambda each: each.place)
    for offset, split in enumerate(missing, 1):
        homes |= dict.fromkeys(training[offset::_HELD_OUT_EVERY], split)
    return homes

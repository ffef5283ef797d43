"""A written summary within the words that the user asked for, ending with a sentence."""

import logging
import re

from bartgraphsumm.faithfulness.statements import only_lays_out
from bartgraphsumm.selection.openings import within
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm_english.sentences import ends_sentence, sentence_spans
from bartgraphsumm_english.words import count_words, finished_sentences, leading_sentences, one_line

logger = logging.getLogger(__name__)

# A shorter sentence of the source is likely a caption or an aside.
_FEWEST_WORDS = 5
_PLOT_PER_ENDING = 4
_MARKER = re.compile(r"^ *(?:#+|[-*+]|\d+[.)]) ", re.MULTILINE)


def within_words(text: str, words: int, plan: Plan) -> str:
    """The leading sentences that fit. Failing that, a later one, one of the source, or words that end in "…"."""
    if plan.brief and plan.brief.keeps_lines and (lines := _leading_lines(text, words)):
        return lines
    sentences = finished_sentences(text)
    if plan.brief and plan.cluster.screenplay and plan.addresses_query is None:
        # A plot that runs over gives up what comes before its ending.
        ending = leading_sentences(reversed(sentences), words // _PLOT_PER_ENDING)[::-1]
        rest = leading_sentences(sentences[: len(sentences) - len(ending)], words - count_words(" ".join(ending)))
        sentences = [*rest, *ending] if rest else sentences
    if leading := leading_sentences(sentences, words):
        return " ".join(leading)
    if later := [sentence for sentence in sentences if _FEWEST_WORDS <= count_words(sentence) <= words]:
        return later[0]
    problem = f"Cluster {plan.cluster.id}: the model wrote no whole sentence of at most {words} words"
    if sentence := _best_source_sentence(plan, words):
        logger.warning("%s, so the summary is one of the source", problem)
        return sentence
    logger.warning("%s, so the summary breaks off", problem)
    return within([("", text)], words).removesuffix("…") + "…" if text else ""


def _leading_lines(text: str, words: int) -> str:
    """Markdown up to the last sentence that fits, without a heading that has lost its items. Marks are no words."""
    if count_words(_MARKER.sub("", text)) <= words:
        return text
    starts = (text[:end] for _, end in reversed(sentence_spans(text)))
    whole = (each for each in starts if ends_sentence(each) or text.startswith("\n", len(each)))
    fitting = (each for each in whole if count_words(_MARKER.sub("", each)) <= words)
    return next((each for each in fitting if not only_lays_out(each.rpartition("\n")[2])), "")


def _best_source_sentence(plan: Plan, words: int) -> str | None:
    for sentence in plan.best_sentences(words):
        if _FEWEST_WORDS <= count_words(sentence.text) <= words and ends_sentence(sentence.text):
            return one_line(sentence.text)
    return None

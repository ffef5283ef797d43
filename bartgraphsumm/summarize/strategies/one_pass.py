"""One pass over the opening of each document, or over a screenplay's extract, as both papers train their models."""

from dataclasses import replace

from bartgraphsumm.inputs.encoding import END_TOKENS, documents_within, passages_within
from bartgraphsumm.screenplay.extraction import text_of
from bartgraphsumm.screenplay.script import Screenplay
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.lengths import lengths_for
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan, places_within, task_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.words import count_words


def one_pass(assignment: Assignment) -> Plan:
    """The writer reads as much of the start as it can. This serves any cluster, so it is the last resort."""
    cluster, profile = assignment.cluster, assignment.profile
    if cluster.screenplay:
        return _over_screenplay(assignment, cluster.screenplay)
    lengths = lengths_for(assignment.request, profile)
    documents = documents_within(cluster, profile.clean, profile.input_limit)
    if not documents:
        return Plan("one-pass", cluster, Selector(documents))
    given = assignment.writer.read([each.text for each in documents.values()], cluster.graph)
    numbers = list(documents)
    read = [Place(number, 0, reach) for number, reach in zip(numbers, given.reach, strict=True)]
    facts = [replace(fact, document=numbers[fact.document]) for fact in given.facts]
    return Plan("one-pass", cluster, Selector(documents), read, [task_of(given, lengths)], facts=facts)


def whole_if_it_fits(assignment: Assignment) -> Plan | None:
    """One pass, or None if the writer would not get to the end of the text."""
    text = "\n".join(each.text for each in assignment.selector.documents.values())
    limit = assignment.profile.input_limit
    # Counting words is cheaper than counting tokens, and never gives more.
    fits = count_words(text) <= limit and assignment.writer.cost(text) <= limit
    return one_pass(assignment) if fits else None


def _over_screenplay(assignment: Assignment, screenplay: Screenplay) -> Plan:
    cluster, writer, profile = assignment.cluster, assignment.writer, assignment.profile
    lengths = lengths_for(assignment.request, profile, is_plot=True)
    script = ScriptText(screenplay)
    selector = Selector({0: script.document})
    passages = passages_within(screenplay, profile.extraction, profile.input_limit - END_TOKENS, writer.cost)
    if not passages:
        return Plan("one-pass", cluster, selector)
    text = text_of(passages)
    given = writer.read([text], cluster.graph)
    read = places_within(given.reach[0], text, script.places_of(passages), selector.documents)
    return Plan("one-pass", cluster, selector, read, [task_of(given, lengths)])

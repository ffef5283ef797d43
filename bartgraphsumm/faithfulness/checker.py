"""The one checker behind `report`, `evaluate`, `summarize --cite` and `cite`."""

from collections.abc import Sequence
from dataclasses import replace
from threading import local

from bartgraphsumm.faithfulness.disagreement import Disagreement, disagreements_in, with_disagreements
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.faithfulness.meaning import shared_meaning
from bartgraphsumm.faithfulness.signals import gather_signals
from bartgraphsumm.faithfulness.standing import Standings
from bartgraphsumm.faithfulness.verdicts import Finding, verdict_on
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm_english.document import Document


class Checker:
    """Holds summaries against their sources. Without `nli_model` it gives no verdicts. Threads can share one."""

    def __init__(self, nli_model: str | None = CHECK_MODEL, device: str = "auto") -> None:
        self._entailment = Entailment(nli_model, device) if nli_model else None
        self._standings = Standings(self._entailment) if self._entailment and nli_model == CHECK_MODEL else None
        self._meaning = shared_meaning(device)
        self._of_thread = local()

    def sources(self, documents: Sequence[Document]) -> Sources:
        """The documents, indexed. The latest are kept, since several summaries of one cluster tend to come in a row."""
        latest: Sources | None = getattr(self._of_thread, "sources", None)
        if latest is None or latest.documents != tuple(documents):
            latest = self._of_thread.sources = Sources(documents, self._meaning)
        return latest

    def findings(self, sources: Sources, summary: str, wary: bool = False) -> list[Finding]:
        """One finding for each sentence of the summary.

        If `wary`, a mere hint fails a sentence. That suits a repair, in which a false alarm costs little.
        Nor is disagreement looked for then, since a repair has only an extract, without its dates.
        """
        traces = sources.trace(summary)
        if self._entailment is None:
            findings = [Finding(each.text, sources.supports_of(each), each.copies, each.marks) for each in traces]
        else:
            signals = gather_signals(sources, traces, self._entailment, self._standings)
            findings = [verdict_on(each, sources) for each in signals]
        if self._standings and not wary:
            return with_disagreements(findings, traces, sources, self._standings)
        return [
            replace(finding, verdict="unsupported") if wary and trace.hints else finding
            for finding, trace in zip(findings, traces, strict=True)
        ]

    def disagreements(self, sources: Sources, only_overtaken: bool = False) -> list[Disagreement]:
        """Those among the sources. Only the default entailment model can find them."""
        return list(disagreements_in(sources, self._standings, only_overtaken)) if self._standings else []

"""The instruction that goes with the documents."""

import re
from dataclasses import dataclass

from bartgraphsumm.runtime.errors import InputError

_FIELD = re.compile(r"\{\s*(documents|words)\s*\}", re.IGNORECASE)


@dataclass(frozen=True)
class Prompt:
    """A template with the fields `{documents}` and `{words}`. Any other braces are plain text."""

    template: str

    @classmethod
    def from_instruction(cls, instruction: str) -> "Prompt":
        """Without `{documents}`, they follow it."""
        template = instruction.strip()
        if not template:
            raise InputError("The prompt is empty; write an instruction in it, such as: Summarize in {words} words.")
        places = [field.lower() for field in _FIELD.findall(template)].count("documents")
        if places > 1:
            raise InputError("The prompt has {documents} more than once; keep one")
        if not places:
            template += "\n\n{documents}"
        return cls(template)

    def fill(self, documents: str, words: int) -> str:
        values = {"documents": documents, "words": str(words)}
        return _FIELD.sub(lambda field: values[field[1].lower()], self.template)

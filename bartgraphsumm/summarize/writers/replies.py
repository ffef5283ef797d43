"""What a chat server's answer says, in whichever way that server says it."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any


@dataclass(frozen=True)
class Reply:
    """A count of tokens is 0 where the server gives none. `tokens_written` includes thoughts."""

    text: str = ""
    score: float | None = None
    refusal: str | None = None
    is_cut_off: bool = False
    shows_thinking: bool = False
    tokens_read: int = 0
    tokens_written: int = 0

    @classmethod
    def of(cls, answer: dict[str, Any]) -> "Reply":
        choice, usage = answer["choices"][0], answer.get("usage") or {}
        message, ending = choice["message"], choice.get("finish_reason")
        text = message.get("content") or ""
        log_probs = [token["logprob"] for token in (choice.get("logprobs") or {}).get("content") or ()]
        signs_of_thinking = (
            text.lstrip().startswith("<think>") or "</think>" in text,
            # As vLLM and llama.cpp set thoughts apart.
            message.get("reasoning") or message.get("reasoning_content"),
            # OpenAI only counts them.
            (usage.get("completion_tokens_details") or {}).get("reasoning_tokens"),
            ending == "length" and not text,
        )
        return cls(
            text=text,
            score=fmean(log_probs) if log_probs else None,
            refusal=message.get("refusal") or ("content_filter" if ending == "content_filter" else None),
            is_cut_off=ending == "length",
            shows_thinking=any(signs_of_thinking),
            tokens_read=int(usage.get("prompt_tokens") or 0),
            tokens_written=int(usage.get("completion_tokens") or 0),
        )

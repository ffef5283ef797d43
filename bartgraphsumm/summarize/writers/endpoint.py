"""A server with OpenAI's chat API as a writer. No other module sends a user's text anywhere."""

import logging
import re
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.addresses import HOW_TO_GIVE_A_KEY, base_url, key_for
from bartgraphsumm.summarize.writers.base import Input, Skill, Task
from bartgraphsumm.summarize.writers.prompted import PromptedWriter, by_score, profile_for, tidy_answer
from bartgraphsumm.summarize.writers.prompts import CHAT_PROMPT, Prompt
from bartgraphsumm_english.words import one_line

logger = logging.getLogger(__name__)

_USUAL_SECONDS = 300.0
_SECONDS_TO_CONNECT = 10.0
_RETRIES = 3
_REQUESTS_AT_ONCE = 4
# Small enough for any chat model. Some servers cut a longer prompt without a word.
_ASSUMED_CONTEXT = 4096
_ANSWER_TOKENS = 1024
# The server knows its own limit, and says so.
_LONGEST_ANSWER = 100_000
# Its tokenizer is not known. On English news, this counts about a tenth more than BART's.
_ESTIMATED_TOKEN = re.compile(r"[A-Za-z]{1,6}|\S|\n")
_CONTROL_TOKEN = re.compile(r"<(?=\|\w+\|>)")
_BAD_REQUEST = (400, 422)


class EndpointWriter(PromptedWriter):
    def __init__(self, loading: Loading) -> None:
        loading.refuse("device", "dtype", beside="--endpoint")
        self._url = base_url(str(loading.endpoint))
        self._key_variable, self._key = key_for(self._url, loading.api_key_env)
        self._seconds = loading.timeout or _USUAL_SECONDS
        self._openai = optional("openai", "endpoint")
        self._client = self._openai.OpenAI(
            base_url=self._url,
            # Given none, the client would take OpenAI's. It drops the key where a redirect leads to another host.
            api_key=self._key or "none",
            timeout=self._openai.Timeout(self._seconds, connect=min(self._seconds, _SECONDS_TO_CONNECT)),
            max_retries=_RETRIES,
        )
        self._refused: set[str] = set()
        self.prompt = CHAT_PROMPT if loading.prompt is None else Prompt.from_instruction(loading.prompt)
        contexts = self._list_models()
        name = loading.model or self._only_model(list(contexts))
        context = contexts.get(name) or _ASSUMED_CONTEXT
        self._warns_of_cuts = not contexts.get(name) and loading.max_source_tokens is None
        room = self.room_in(context - min(_ANSWER_TOKENS, context // 2))
        self.profile = profile_for(loading, name, Skill.INSTRUCTIONS, room, None, _LONGEST_ANSWER)

    def cost(self, text: str) -> int:
        return len(_ESTIMATED_TOKEN.findall(text))

    def usual_batch_size(self, input_tokens: int) -> int:
        return _REQUESTS_AT_ONCE

    def read(self, documents: Sequence[str], graph: str | None = None) -> Input[str]:
        read = super().read(documents)
        if self._warns_of_cuts and sum(read.reach) < sum(map(len, documents)):
            self._warns_of_cuts = False
            logger.warning(
                "%s does not say how much it can read, so it gets about %d tokens of a cluster; "
                "raise that with --max-source-tokens",
                self._url,
                self.profile.input_limit,
            )
        return read

    def write(self, tasks: Sequence[Task[str]], request: Request) -> list[list[Candidate]]:
        require_possible(request)
        # Its threads, unlike an executor's, do not hold up Ctrl-C.
        with ThreadPool(len(tasks)) as pool:
            return pool.map(lambda task: self._candidates(task, request), tasks)

    def _candidates(self, task: Task[str], request: Request) -> list[Candidate]:
        prompt = _CONTROL_TOKEN.sub("< ", self.prompt_for(task))
        settings: dict[str, Any] = {"messages": [{"role": "user", "content": prompt}], "max_tokens": task.max_len}
        if task.wants_score:
            settings["logprobs"] = True
        if (sampling := request.draws) is None:
            return [self._candidate(self._ask(settings | {"temperature": 0}, may_drop=("temperature",)))]
        settings |= {"temperature": sampling.temperature, "top_p": sampling.top_p}
        if sampling.top_k:
            settings["extra_body"] = {"top_k": sampling.top_k}
        # Few servers take `n`, so each sample is a request with a seed of its own. Some take only 31 bits.
        seeds = [sampling.seed_for([prompt, number]) >> 1 for number in range(request.candidates)]
        return by_score([self._candidate(self._ask(settings | {"seed": seed})) for seed in seeds])

    def _ask(self, settings: dict[str, Any], may_drop: Sequence[str] = ()) -> Any:
        """The server's answer. A setting that it refuses by name, and that we can do without, is not sent again."""
        sent = {name: value for name, value in settings.items() if name not in self._refused}
        if "max_tokens" in self._refused:
            sent["max_completion_tokens"] = settings["max_tokens"]
        try:
            return self._client.chat.completions.create(model=self.profile.name, **sent)
        except self._openai.APIStatusError as error:
            reason = str(error.body or error.message)
            # Some servers refuse to give scores, and the summary does not depend on them.
            refused = {name for name in ("logprobs", *may_drop) if name in sent and name in reason}
            # OpenAI's newer models want the limit under another name, which many other servers ignore.
            if "max_tokens" in sent and "max_completion_tokens" in reason:
                refused.add("max_tokens")
            if error.status_code not in _BAD_REQUEST or not refused:
                raise self._failure(error) from None
        except (self._openai.APIError, ValueError) as error:
            raise self._failure(error) from None
        self._refused |= refused
        return self._ask(settings, may_drop)

    def _candidate(self, answer: Any) -> Candidate:
        try:
            choice = answer.choices[0]
            is_cut_off = choice.finish_reason == "length"
            text = tidy_answer(choice.message.content or "", is_cut_off)
            log_probs = [token.logprob for token in getattr(choice.logprobs, "content", None) or ()]
            score = sum(log_probs) / len(log_probs) if log_probs else None
        except (AttributeError, IndexError, TypeError):
            raise self._failure(ValueError()) from None
        if is_cut_off and not text:
            raise InputError(f"{self.profile.name} used up its tokens before it began the summary; raise --max-len")
        return Candidate(text, score)

    def _list_models(self) -> dict[str, int | None]:
        """The context of each model, where the server says. A server need not list its models."""
        patience = min(self._seconds, _SECONDS_TO_CONNECT)
        try:
            models = self._client.with_options(max_retries=0, timeout=patience).models.list().data
            return {model.id: _context_of(model.to_dict(warnings=False)) for model in models}
        except self._openai.APIConnectionError as error:
            if not isinstance(error, self._openai.APITimeoutError):
                raise self._failure(error) from None
        except self._openai.AuthenticationError as error:
            raise self._failure(error) from None
        except (self._openai.APIError, AttributeError, TypeError, ValueError):
            pass
        return {}

    def _only_model(self, names: Sequence[str]) -> str:
        if len(names) != 1:
            offer = f"has {len(names)} models, such as {', '.join(names[:3])}" if names else "lists no models"
            raise InputError(f"{self._url} {offer}; name one with --model")
        return names[0]

    def _failure(self, error: Exception) -> InputError:
        if isinstance(error, self._openai.APITimeoutError):
            tries = _RETRIES + 1
            return InputError(f"{self._url} gave no answer in {self._seconds:g} s, {tries} times; raise --timeout")
        if isinstance(error, self._openai.APIConnectionError):
            return InputError(f"{self._url} cannot be reached ({error.__cause__}); check that the server is running")
        if not isinstance(error, self._openai.APIStatusError):
            return InputError(f"{self._url} does not answer as OpenAI's chat API does; check the address")
        if error.status_code == 401:
            advice = f"put a valid one in {self._key_variable}" if self._key_variable else HOW_TO_GIVE_A_KEY
            return InputError(f"{self._url} {'refused the' if self._key else 'wants a'} key (401); {advice}")
        reason = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        return InputError(f"{self._url} answered with status {error.status_code}: {self._quoted(reason)}")

    def _quoted(self, said: object) -> str:
        """A server may repeat the key, and the message may end up in a run's log."""
        text = one_line(str(said))
        return (text.replace(self._key, str(self._key_variable)) if self._key else text)[:300]


def require_possible(request: Request) -> None:
    request.refuse("beam", "min_len", "lenpen", "no_repeat_ngram", beside="--endpoint")
    if request.candidates > 1 and not request.draws:
        raise InputError("A server has no beam search; for several candidates, add --sampling")


def _context_of(model: dict[str, Any]) -> int | None:
    """As vLLM, OpenRouter and llama.cpp state it."""
    stated = (model.get("max_model_len"), model.get("context_length"), (model.get("meta") or {}).get("n_ctx"))
    return next((tokens for tokens in stated if isinstance(tokens, int) and tokens > 0), None)

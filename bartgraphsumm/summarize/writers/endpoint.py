"""A server with OpenAI's chat API as a writer. No other module sends a user's text anywhere."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from threading import Lock
from typing import Any

from bartgraphsumm.runtime.errors import InputError, NoAnswerError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.addresses import (
    HOW_TO_GIVE_A_KEY,
    account_headers,
    base_url,
    is_for_openai_account,
    key_for,
)
from bartgraphsumm.summarize.writers.base import Skill, Task
from bartgraphsumm.summarize.writers.ledger import Ledger
from bartgraphsumm.summarize.writers.prompted import ANSWER_TOKENS, PromptedWriter, by_score, profile_for, tidy_answer
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm.summarize.writers.replies import Reply
from bartgraphsumm.summarize.writers.shared_context import SharedContext
from bartgraphsumm_english.words import count_words, one_line

_USUAL_SECONDS = 300.0
_SECONDS_TO_CONNECT = 10.0
_RETRIES = 3
_REQUESTS_AT_ONCE = 4
# Small enough for any chat model. Some servers cut a longer prompt without a word.
_ASSUMED_CONTEXT = 4096
_THINKING_TOKENS = 8192
# The server knows its own limit, and says so.
_LONGEST_ANSWER = 100_000
# Its tokenizer is not known. On English news, this counts about a tenth more than BART's.
_ESTIMATED_TOKEN = re.compile(r"[A-Za-z]{1,6}|\S|\n")
_CONTROL_TOKEN = re.compile(r"<(?=\|\w+\|>)")
# OpenAI refuses `logprobs` with a 403.
_BAD_REQUEST = (400, 403, 422)
# A cut leaves more of a prompt. A lower count comes from a server that leaves out what it had cached.
_SHORTEST_CUT_PROMPT = 512


class EndpointWriter(PromptedWriter):
    def __init__(self, loading: Loading) -> None:
        loading.refuse("device", "dtype", beside="--endpoint")
        self._url = base_url(str(loading.endpoint))
        self._key_variable, self._key = key_for(self._url, loading.api_key_env)
        self._seconds = loading.timeout or _USUAL_SECONDS
        self._openai = optional("openai", "endpoint")
        self._client = self._new_client()
        self._refused: set[str] = set()
        self._ledger = Ledger()
        self._thinks: bool | None = None
        self._finding_out = Lock()
        if loading.prompt is not None:
            self.prompt = Prompt.from_instruction(loading.prompt)
        models = self._list_models()
        name = loading.model or self._only_model(list(models))
        self._context, is_shared = models.get(name, (None, False))
        self._shared = SharedContext(self._context if is_shared else None)
        context = self._context or _ASSUMED_CONTEXT
        kept_free = max(min(ANSWER_TOKENS, context // 2), min(_THINKING_TOKENS, context // 4))
        room = self.room_in(context - kept_free)
        profile = profile_for(loading, name, Skill.INSTRUCTIONS, room, None, _LONGEST_ANSWER)
        self.profile = replace(profile, is_limit_assumed=not (self._context or loading.max_source_tokens))

    def _new_client(self) -> Any:
        is_account = is_for_openai_account(self._url)

        def withhold(request: Any) -> None:
            """It sees each redirect too, where the client itself drops only the key."""
            if not (is_account and request.url.netloc == client.base_url.netloc):
                for name in account_headers():
                    request.headers.pop(name, None)

        # Given none, the client would take OpenAI's.
        key = self._key or "none"
        client = self._openai.OpenAI(
            base_url=self._url,
            api_key=key,
            # OPENAI_CUSTOM_HEADERS may hold a key too, which would take the place of this one.
            default_headers={} if is_account else {"Authorization": f"Bearer {key}"},
            http_client=self._openai.DefaultHttpxClient(event_hooks={"request": [withhold]}),
            timeout=self._openai.Timeout(self._seconds, connect=min(self._seconds, _SECONDS_TO_CONNECT)),
            max_retries=_RETRIES,
        )
        return client

    def cost(self, text: str) -> int:
        return len(_ESTIMATED_TOKEN.findall(text))

    def usual_batch_size(self, input_tokens: int) -> int:
        return _REQUESTS_AT_ONCE

    def job(self, output: Path | None) -> AbstractContextManager[None]:
        return self._ledger.job(output)

    def write(self, tasks: Sequence[Task[str]], request: Request) -> list[list[Candidate]]:
        require_possible(request)
        # Its threads, unlike an executor's, do not hold up Ctrl-C.
        with ThreadPool(len(tasks)) as pool:
            return pool.map(lambda task: self._candidates(task, request), tasks)

    def _candidates(self, task: Task[str], request: Request) -> list[Candidate]:
        prompt = _CONTROL_TOKEN.sub("< ", self.prompt_for(task))
        settings: dict[str, Any] = {"logprobs": True} if task.wants_score else {}
        if (sampling := request.draws) is None:
            return [self._candidate(task, request, prompt, settings | {"temperature": 0})]
        settings |= {"temperature": sampling.temperature, "top_p": sampling.top_p}
        if sampling.top_k:
            settings["extra_body"] = {"top_k": sampling.top_k}
        # Few servers take `n`, so each sample is a request with a seed of its own. Some take only 31 bits.
        seeds = [sampling.seed_for([prompt, number]) >> 1 for number in range(request.candidates)]
        return by_score([self._candidate(task, request, prompt, settings | {"seed": seed}) for seed in seeds])

    def _candidate(self, task: Task[str], request: Request, prompt: str, settings: dict[str, Any]) -> Candidate:
        question = [self._url, self.profile.name, prompt, task.max_len, request.max_len, settings]
        return self._ledger.answer(question, lambda: self._written(task, request, prompt, settings))

    def _written(self, task: Task[str], request: Request, prompt: str, settings: dict[str, Any]) -> Candidate:
        reply, limit = self._reply_to(prompt, task.max_len, settings)
        if reply.refusal:
            reason = self._quoted(reply.refusal)
            raise InputError(f"{self.profile.name} refused {_named(task)} ({reason}); leave it out, or change --model")
        # Where the template opened <think>, thoughts that break off have no tag at all.
        is_all_thought = self._thinks and reply.is_cut_off and not reply.shows_thinking
        text = "" if is_all_thought else tidy_answer(reply.text, reply.is_cut_off)
        if not text:
            raise self._no_summary(reply, limit, task)
        if self._thinks and request.max_len and self.cost(text) > task.max_len:
            text = tidy_answer(self._opening(text, task.max_len), is_cut_off=True)
        return Candidate(text, reply.score)

    def _reply_to(self, prompt: str, max_len: int, settings: dict[str, Any]) -> tuple[Reply, int]:
        """The reply, and the limit that it had. One that thoughts cut short is asked for again, with room for them."""
        thinks = self._thinks
        limit = self._fitting(prompt, max_len, _THINKING_TOKENS) if thinks else max_len
        reply = self._ask(prompt, limit, settings)
        if reply.refusal:
            return reply, limit
        self._require_all_read(reply, prompt)
        if reply.shows_thinking:
            self._thinks = True
        if reply.is_cut_off and not thinks and self._is_thinker():
            return self._reply_to(prompt, max_len, settings)
        return reply, limit

    def _fitting(self, prompt: str, tokens: int, more: int) -> int:
        """So many tokens, and as many of `more` as the context has left. vLLM refuses a limit that is past it."""
        if self._context is None:
            return tokens + more
        return max(tokens, min(tokens + more, self._context - self.cost(prompt) - self.wrapping_tokens))

    def _is_thinker(self) -> bool:
        """Thoughts that break off may look like a summary that does. Those on a trifle are short enough to close."""
        with self._finding_out:
            if self._thinks is None:
                trifle = "Reply with the one word OK."
                reply = self._ask(trifle, self._fitting(trifle, 1, ANSWER_TOKENS), {"temperature": 0})
                self._thinks = self._thinks or reply.shows_thinking
            return self._thinks

    def _require_all_read(self, reply: Reply, prompt: str) -> None:
        # Whatever the tokenizer, a word is a token at least.
        if _SHORTEST_CUT_PROMPT <= reply.tokens_read < (words := count_words(prompt)):
            raise InputError(
                f"{self._url} read only {reply.tokens_read:,} tokens of a prompt of {words:,} words; "
                "lengthen its context (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower --max-source-tokens"
            )

    def _no_summary(self, reply: Reply, limit: int, task: Task[str]) -> InputError:
        name = self.profile.name
        if not reply.is_cut_off:
            return InputError(f"{name} wrote nothing for {_named(task)}; leave it out, or change --model")
        is_context_full = limit < task.max_len + _THINKING_TOKENS or 0 < reply.tokens_written < limit
        advice = "lower --max-source-tokens, or lengthen the server's context" if is_context_full else "raise --max-len"
        return InputError(f"{name} was still thinking after {reply.tokens_written or limit:,} tokens; {advice}")

    def answer(self, prompt: str, max_len: int) -> str:
        """The whole answer to a caller's own prompt, without thoughts. Raises NoAnswerError if there is none."""
        prompt = _CONTROL_TOKEN.sub("< ", prompt)
        question = [self._url, self.profile.name, prompt, max_len]
        return self._ledger.answer(question, lambda: Candidate(self._whole_answer(prompt, max_len))).text

    def _whole_answer(self, prompt: str, max_len: int) -> str:
        name = self.profile.name
        reply, limit = self._reply_to(prompt, max_len, {"temperature": 0})
        if reply.refusal:
            raise NoAnswerError(f"{name} refused ({self._quoted(reply.refusal)})")
        if reply.is_cut_off:
            raise NoAnswerError(f"{name} broke off at the limit of {limit:,} tokens", is_cut_off=True)
        if not (text := tidy_answer(reply.text, is_cut_off=False)):
            raise NoAnswerError(f"{name} wrote nothing")
        return text

    def _ask(self, prompt: str, limit: int, settings: dict[str, Any]) -> Reply:
        """A setting that the server refuses by name, and that we can do without, is not sent again."""
        sent = {name: value for name, value in settings.items() if name not in self._refused}
        sent["max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"] = limit
        messages = [{"role": "user", "content": prompt}]
        try:
            with self._shared.holding(self.cost(prompt) + self.wrapping_tokens + limit):
                answer = self._client.chat.completions.create(model=self.profile.name, messages=messages, **sent)
            return self._ledger.counted(Reply.of(answer.to_dict(warnings=False)))
        except self._openai.APIStatusError as error:
            # Azure's filter refuses a prompt in this way.
            if error.code == "content_filter":
                return Reply(refusal=error.code)
            reason = str(error.body or error.message)
            # The summary does not depend on scores, and a temperature of 0 is only our own choice.
            needless = ("logprobs", "temperature") if sent.get("temperature") == 0 else ("logprobs",)
            refused = {name for name in needless if name in sent and name in reason}
            # OpenAI's newer models want the limit under another name, which many other servers ignore.
            if "max_tokens" in sent and "max_completion_tokens" in reason:
                refused.add("max_tokens")
            if error.status_code not in _BAD_REQUEST or not refused:
                raise self._failure(error) from None
        except (self._openai.APIError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise self._failure(error) from None
        self._refused |= refused
        return self._ask(prompt, limit, settings)

    def _list_models(self) -> dict[str, tuple[int | None, bool]]:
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


def _named(task: Task[str]) -> str:
    return f"the text that begins “{one_line(task.input.content.removeprefix('<document>'))[:100]}”"


def _context_of(model: dict[str, Any]) -> tuple[int | None, bool]:
    """As vLLM, OpenRouter and llama.cpp state it, and whether requests may have to share it, as the last one's do."""
    shared = (model.get("meta") or {}).get("n_ctx")
    stated = (model.get("max_model_len"), model.get("context_length"), shared)
    return next((tokens for tokens in stated if isinstance(tokens, int) and tokens > 0), None), bool(shared)

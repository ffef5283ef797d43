"""Any model that transformers runs: sequence-to-sequence, such as T5 and PEGASUS, or instruction-tuned."""

import logging
import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
import transformers
from torch import Tensor

from bartgraphsumm.decoding.habits import Habits
from bartgraphsumm.decoding.precision import choose_device, has_fast_bfloat16
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.model.cudnn_guard import without_cudnn_attention
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import model_file, short_name
from bartgraphsumm.runtime.hub_models import load_config, load_model, load_tokenizer, using_transformers
from bartgraphsumm.runtime.memory import room_for
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Skill, Task
from bartgraphsumm.summarize.writers.prompted import PromptedWriter, by_score, profile_for, tidy_answer
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm_english.words import one_line

logger = logging.getLogger(__name__)

# For a model that states no limit, as one with relative positions may.
_USUAL_POSITIONS = 1024
# transformers gives a tokenizer without a limit one of 1e30.
_NO_LIMIT = 10**7
# A context of 128,000 tokens would fill most machines' memory, so it has to be asked for.
_USUAL_CHAT_INPUT = 8192
_LONGEST_ANSWER = 4096
_WRITING_ARCHITECTURES = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")


def load_transformers_writer(loading: Loading) -> "TransformersWriter":
    return Seq2SeqWriter(loading) if writer_config(str(loading.model)).is_encoder_decoder else ChatWriter(loading)


def writer_config(model: str) -> Any:
    """The config of a model that writes text."""
    config = load_config(model)
    architectures = config.architectures or []
    if not (config.is_encoder_decoder or any(name.endswith(_WRITING_ARCHITECTURES) for name in architectures)):
        raise InputError(f"{model} is a {config.model_type} model that writes no text; give one that does")
    return config


class TransformersWriter(PromptedWriter):
    # For a model whose makers state no search of its own.
    usual_search = Search()

    def __init__(self, loading: Loading, auto_class: str) -> None:
        name = str(loading.model)
        self._device = choose_device(loading.device)
        dtype = _torch_dtype(loading.dtype, self._device)
        # Offline, transformers would do without it.
        model_file(name, "generation_config.json")
        self._tokenizer = load_tokenizer(name)
        with room_for(f"The model {name}", "use a narrower --dtype"):
            self._model = load_model(auto_class, name, dtype=dtype).to(self._device)
        if self._tokenizer.pad_token is None:
            self._tokenizer.pad_token = self._tokenizer.eos_token
        added = [token.content for token in self._tokenizer.added_tokens_decoder.values() if token.special]
        self._control_token = re.compile("|".join(map(re.escape, {*added, *self._tokenizer.all_special_tokens})))
        ends = self._model.generation_config.eos_token_id
        self._end_ids = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}

    def cost(self, text: str) -> int:
        return len(self._tokenizer(self._as_text(text), add_special_tokens=False, verbose=False).input_ids)

    @torch.inference_mode()
    @without_cudnn_attention
    def write(self, tasks: Sequence[Task[str]], request: Request) -> list[list[Candidate]]:
        # One call has one minimum length, and one stream of random numbers.
        calls: dict[int, list[int]] = {}
        for place, task in enumerate(tasks):
            calls.setdefault(place if request.draws else self._min_len(task, request), []).append(place)
        written: dict[int, list[Candidate]] = {}
        for places in calls.values():
            written.update(zip(places, self._write_together([tasks[place] for place in places], request), strict=True))
        return [written[place] for place in range(len(tasks))]

    def _write_together(self, tasks: Sequence[Task[str]], request: Request) -> list[list[Candidate]]:
        prompts = [self._encode(self._as_text(self.prompt_for(task))) for task in tasks]
        usual = self.profile.own_search or self.usual_search
        search = request.search(usual, tasks[0].max_len, self._min_len(tasks[0], request))
        devices = [self._device] if self._device.type == "cuda" else []
        with using_transformers(), torch.random.fork_rng(devices):
            if request.draws:
                torch.manual_seed(request.draws.seed_for(prompts[0]))
            rows = self._generate(prompts, _generation_settings(search, request)).tolist()
        results = []
        for number, (task, prompt) in enumerate(zip(tasks, prompts, strict=True)):
            own_rows = rows[number * request.candidates : (number + 1) * request.candidates]
            results.append(by_score([self._candidate(prompt, row, search, task.wants_score) for row in own_rows]))
        return results

    def _candidate(self, prompt: list[int], row: list[int], search: Search, wants_score: bool) -> Candidate:
        end = next((place for place, token in enumerate(row) if token in self._end_ids), None)
        answer = row if end is None else row[: end + 1]
        text = self._finish(self._tokenizer.decode(answer, skip_special_tokens=True), is_cut_off=end is None)
        if not wants_score:
            return Candidate(text)
        # `generate` gives scores only along with every step's logits, which can take gigabytes.
        log_probs = self._logits(prompt, answer).log_softmax(dim=-1, dtype=torch.float32)
        total = log_probs[range(len(answer)), answer].sum().item()
        return Candidate(text, total / len(answer) ** search.lenpen)

    def _as_text(self, text: str) -> str:
        """A space inside a control token, such as `</s>`, keeps it plain text."""
        return self._control_token.sub(lambda token: f"{token[0][:1]} {token[0][1:]}", text)

    def _padded(self, rows: Sequence[list[int]], side: str = "right") -> Any:
        batch = self._tokenizer.pad({"input_ids": rows}, padding_side=side, return_tensors="pt", verbose=False)
        return batch.to(self._device)

    def _min_len(self, task: Task[str], request: Request) -> int:
        return task.min_len

    @abstractmethod
    def _encode(self, prompt: str) -> list[int]: ...

    @abstractmethod
    def _generate(self, prompts: Sequence[list[int]], settings: dict[str, Any]) -> Tensor:
        """The new tokens, [prompts * nbest, steps]."""

    @abstractmethod
    def _logits(self, prompt: list[int], answer: list[int]) -> Tensor:
        """[answer, vocabulary]: what the model expected at each of the answer's tokens."""

    @abstractmethod
    def _finish(self, text: str, is_cut_off: bool) -> str: ...


class Seq2SeqWriter(TransformersWriter):
    """It writes with its makers' prefix and lengths for summarization, where they state any."""

    wrapping_tokens = 4
    instruction_tokens = 0

    def __init__(self, loading: Loading) -> None:
        super().__init__(loading, "AutoModelForSeq2SeqLM")
        name, config, generation = str(loading.model), self._model.config, self._model.generation_config
        summarization = dict((getattr(config, "task_specific_params", None) or {}).get("summarization", {}))
        template = summarization.pop("prefix", "") + "{documents}"
        self.prompt = Prompt.from_instruction(template if loading.prompt is None else loading.prompt)
        # A fine-tuned model has lengths of its own, and still carries the table of tasks of the one it started from.
        if Habits.from_generation(generation.to_dict(), _NO_LIMIT, name) is None:
            generation.update(**summarization)

        positions = _first_of(config, "max_encoder_position_embeddings", "max_position_embeddings")
        stated = self._tokenizer.model_max_length if self._tokenizer.model_max_length < _NO_LIMIT else None
        usual = min(filter(None, (stated, positions)), default=_USUAL_POSITIONS)
        longest = _first_of(config, "max_decoder_position_embeddings", "max_position_embeddings") or _USUAL_POSITIONS
        habits = Habits.from_generation(generation.to_dict(), longest - 2, name)
        most = self.room_in(positions) if positions else None
        own_search = habits.search if habits else None
        skill = Skill.of_pretrained(own_search)
        profile = profile_for(loading, short_name(name), skill, self.room_in(usual), most, longest - 2)
        self.profile = replace(profile, own_search=own_search)

    def join(self, documents: Sequence[str]) -> str:
        # It would copy a heading into its summary.
        return " ".join(map(one_line, documents))

    def _encode(self, prompt: str) -> list[int]:
        return list(self._tokenizer(prompt, verbose=False).input_ids)

    def _generate(self, prompts: Sequence[list[int]], settings: dict[str, Any]) -> Tensor:
        return self._model.generate(**self._padded(prompts), **settings)[:, 1:]

    def _logits(self, prompt: list[int], answer: list[int]) -> Tensor:
        return self._model(**self._padded([prompt]), labels=torch.tensor([answer], device=self._device)).logits[0]

    def _finish(self, text: str, is_cut_off: bool) -> str:
        # PEGASUS writes <n> between sentences, and T5 a space before a full stop.
        return re.sub(r" (?=[.,](?: |$))", "", one_line(text.replace("<n>", " ")))


class ChatWriter(TransformersWriter):
    """It is asked for a length in words, and is forced to none unless the user gives `min_len`."""

    usual_search = Search(beam=1, lenpen=1.0, no_repeat_ngram=0)

    def __init__(self, loading: Loading) -> None:
        super().__init__(loading, "AutoModelForCausalLM")
        name = str(loading.model)
        if loading.prompt is not None:
            self.prompt = Prompt.from_instruction(loading.prompt)
        if not self._tokenizer.chat_template:
            # This raises if the cache alone may lack the template.
            model_file(name, "chat_template.jinja")
            logger.warning("%s has no chat template, so it may go on with the text and not summarize it", name)
        context = _first_of(self._model.config.get_text_config(), "max_position_embeddings") or _USUAL_POSITIONS
        longest = min(context // 4, _LONGEST_ANSWER)
        room = self.room_in(context - longest)
        usual = min(room, _USUAL_CHAT_INPUT)
        self.profile = profile_for(loading, short_name(name), Skill.INSTRUCTIONS, usual, room, longest - 1)

    def usual_batch_size(self, input_tokens: int) -> int:
        # Padding needs a mask of every token against every other.
        return 1 if input_tokens > _USUAL_POSITIONS else super().usual_batch_size(input_tokens)

    def _encode(self, prompt: str) -> list[int]:
        if not self._tokenizer.chat_template:
            return list(self._tokenizer(f"{prompt}\n\nSummary:", verbose=False).input_ids)
        messages = [{"role": "user", "content": prompt}]
        chat = self._tokenizer.apply_chat_template(messages, add_generation_prompt=True, enable_thinking=False)
        return list(chat["input_ids"])

    def _min_len(self, task: Task[str], request: Request) -> int:
        return 0 if request.min_len is None else task.min_len

    def _generate(self, prompts: Sequence[list[int]], settings: dict[str, Any]) -> Tensor:
        batch = self._padded(prompts, side="left")
        width = batch.input_ids.shape[1]
        rules = transformers.LogitsProcessorList()
        # transformers' own setting would also forbid the prompt's n-grams, and so every name of three tokens.
        if size := settings["no_repeat_ngram_size"]:
            no_repeats = transformers.NoRepeatNGramLogitsProcessor(size)
            rules.append(lambda ids, scores: no_repeats(ids[:, width:], scores))
        settings = settings | {"no_repeat_ngram_size": 0, "pad_token_id": self._tokenizer.pad_token_id}
        return self._model.generate(**batch, **settings, logits_processor=rules)[:, width:]

    def _logits(self, prompt: list[int], answer: list[int]) -> Tensor:
        logits = self._model(**self._padded([prompt + answer[:-1]]), logits_to_keep=len(answer)).logits
        return logits[0, -len(answer) :]

    def _finish(self, text: str, is_cut_off: bool) -> str:
        return tidy_answer(text, is_cut_off)


def _generation_settings(search: Search, request: Request) -> dict[str, Any]:
    """Under transformers' names. Its maximum includes the closing token, and ours does not."""
    settings: dict[str, Any] = {
        "min_new_tokens": search.min_len,
        "max_new_tokens": search.max_len + 1,
        "no_repeat_ngram_size": search.no_repeat_ngram,
        "num_return_sequences": request.candidates,
    }
    if (sampling := request.draws) is None:
        return settings | {"do_sample": False, "num_beams": search.beam, "length_penalty": search.lenpen}
    drawing = {"temperature": float(sampling.temperature), "top_k": sampling.top_k or 0, "top_p": sampling.top_p}
    return settings | drawing | {"do_sample": True, "num_beams": 1}


def _torch_dtype(dtype: str, device: torch.device) -> torch.dtype:
    if dtype == "int8":
        raise InputError("int8 is only for BART and its kin; use --dtype auto")
    if dtype == "auto":
        # Many models, T5 among them, overflow in float16.
        return torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
    return getattr(torch, dtype)


def _first_of(config: Any, *names: str) -> int | None:
    return next((value for name in names if (value := getattr(config, name, None))), None)

"""A real server for the answers, and a scripted one for the faults. Both are on the loopback address."""

import json
import re
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from llama_server import llama_server
from support import BIN, CHAT_MODEL, T5_MODEL

from bartgraphsumm import Summarizer
from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.parallel import in_threads
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.writers.addresses import base_url, key_for
from bartgraphsumm.summarize.writers.endpoint import EndpointWriter

ARTICLE = "A moose swam from Mull to Oban on Monday. Police led it to a park, where it ate the roses and fell asleep."


def answer(text, **choice):
    return 200, {"choices": [{"message": {"content": text}, "finish_reason": "stop", **choice}]}


def counted(reply, read, written, **more):
    return 200, reply[1] | {"usage": {"prompt_tokens": read, "completion_tokens": written, **more}}


def fault(status, message):
    return status, {"error": {"message": message}}


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `answers` in turn, and then the last again. None is no answer at all."""

    in_turn = threading.Lock()

    def do_GET(self):
        self.server.keys.add(self.headers["Authorization"])
        self.reply(200, {"data": self.server.models})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.add(self.headers["Authorization"])
        answers = self.server.answers
        with self.in_turn:
            self.server.requests.append(request | {"key": self.headers["Authorization"], "path": self.path})
            reply = answers.pop(0) if len(answers) > 1 else answers[0]
        if reply:
            self.reply(*reply)
        else:
            self.server.is_over.wait()

    def reply(self, status, body, location=None):
        self.server.header_values.update(self.headers.values())
        self.send_response(status)
        if location:
            self.send_header("Location", location)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.models, server.answers, server.requests = [{"id": "only"}], [answer("A moose swam.")], []
        server.url, server.is_over = f"http://127.0.0.1:{server.server_port}", threading.Event()
        server.keys, server.header_values = set(), set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.is_over.set()
        server.shutdown()


@pytest.fixture
def server(monkeypatch):
    with serving() as server:
        monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server


@pytest.fixture
def summarize(cli, server, tmp_path):
    (tmp_path / "a.txt").write_text(ARTICLE)
    return lambda *options: cli("summarize", tmp_path / "a.txt", "--endpoint", server.url, *options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.slow
def test_a_real_server_writes_what_the_same_model_writes_here(tmp_path):
    port = free_port()
    command = [BIN / "transformers", "serve", CHAT_MODEL, "--host", "127.0.0.1", "--port", str(port)]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen([*command, "--device", "cpu", "--dtype", "float32"], stdout=log, stderr=log)
    try:
        local = Summarizer.load(CHAT_MODEL, device="cpu").summarize(ARTICLE, words=30)
        while not is_listening(port):
            assert process.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.2)
        summary = Summarizer.load(CHAT_MODEL, endpoint=f"http://127.0.0.1:{port}").summary(ARTICLE, words=30)
    finally:
        process.kill()
        process.wait()
    assert summary.text == local
    assert "Oban" in local


@pytest.mark.slow
def test_llama_cpp_states_its_context_and_gets_a_longer_input_in_parts(cli, tmp_path):
    # These are 1,072 of the model's tokens.
    context, text = 1024, " ".join(f"On day {day} Eilidh rowed from Uig to Eigg." for day in range(2, 62))
    (tmp_path / "a.txt").write_text(ARTICLE)
    (tmp_path / "long.txt").write_text(text)
    with llama_server(tmp_path, free_port(), context) as url:
        outcomes = [
            cli("summarize", tmp_path / name, "--endpoint", url, "--words", 30, "--json")
            for name in ("a.txt", "long.txt")
        ]
    for outcome in outcomes:
        assert outcome.exit_code == 0, outcome.stderr
        assert "--max-source-tokens" not in outcome.stderr
    short, long = (json.loads(each.stdout) for each in outcomes)
    assert short["strategy"] == "one-pass"
    assert "Oban" in short["summary"]
    assert -2 < short["score"] < 0
    read, written = map(int, re.search(r"Tokens used: (\d+) read, (\d+) written", outcomes[0].stderr).groups())
    assert len(short["summary"].split()) <= written < read < context
    # The context that is assumed of a server would have taken it whole.
    assert long["strategy"] == "parts"
    assert " ".join(span["text"] for part in long["parts"] for span in part["read"]).split() == text.split()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_server_gets_the_key_and_the_prompt(summarize, server, tmp_path, encoding):
    (tmp_path / "p.txt").write_bytes('Résumé in {Words} words, not as {"json": 1}.\r\n'.encode(encoding))
    assert summarize("--prompt", tmp_path / "p.txt", "--words", 20).stdout == "A moose swam.\n"
    (request,) = server.requests
    assert (request["key"], request["path"], request["model"]) == ("Bearer sk-secret", "/v1/chat/completions", "only")
    assert request["messages"][0]["content"] == f'Résumé in 20 words, not as {{"json": 1}}.\n\n{ARTICLE}'


def test_another_server_gets_only_the_key_that_is_named_for_it(summarize, server, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "sk-admin")
    monkeypatch.setenv("OWN_KEY", "own")
    server.answers = [fault(401, "no key"), fault(401, "old key"), answer("It swam.")]
    assert summarize().is_refusal("wants a key", "--api-key-env", "api_key_env")
    assert server.keys == {"Bearer none"}
    assert summarize("--api-key-env", "OWN_KEY").is_refusal("refused the key", "OWN_KEY")
    assert Summarizer.load(endpoint=server.url, api_key_env="OWN_KEY").summarize(ARTICLE) == "It swam."
    assert server.keys == {"Bearer none", "Bearer own"}
    assert "--api-key-env" in Baseline.of("served", {"endpoint": server.url, "api_key_env": "OWN_KEY"}).flags


@pytest.mark.parametrize(
    ("endpoint", "key"),
    [
        ("https://api.openai.com", "sk-secret"),
        ("https://EU.api.openai.com/v1", "sk-secret"),
        ("https://Gateway.example/ours/", "sk-secret"),
        ("https://gateway.example/theirs", ""),
        ("http://gateway.example/ours", ""),
        ("https://api.openai.com.example", ""),
        ("https://other.example/api.openai.com", ""),
    ],
)
def test_openais_key_is_for_its_own_address_and_the_one_in_its_variable(monkeypatch, endpoint, key):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/ours")
    assert key_for(base_url(endpoint), None)[1] == key


@pytest.mark.parametrize("endpoint", ["http://api.openai.com/v1", "HTTP://API.openai.com.:443"])
def test_openai_is_never_addressed_over_plain_http(endpoint):
    with pytest.raises(InputError, match="https://"):
        base_url(endpoint)


def test_the_key_does_not_follow_a_redirect_to_another_server(summarize, server):
    with serving() as other:
        server.answers = [(307, {}, f"{other.url}/v1/chat/completions")]
        assert summarize().stdout == "A moose swam.\n"
    assert (server.keys, other.keys) == ({"Bearer sk-secret"}, {None})


def test_openais_other_variables_go_only_where_its_key_may(summarize, server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "project")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team : team\nauthorization: Bearer gate")
    private = {"org", "project", "team", "Bearer gate"}
    with serving() as other:
        assert Summarizer.load(endpoint=other.url).summarize(ARTICLE) == "A moose swam."
        server.answers = [(307, {}, f"{other.url}/v1/chat/completions")]
        assert summarize().stdout == "A moose swam.\n"
    assert (private & server.header_values, private & other.header_values) == (private, set())


def test_a_key_that_is_given_wrongly_is_not_shown(summarize, monkeypatch):
    monkeypatch.setenv("OWN_KEY", "sk-\nsecret")
    for name, cause in ("sk-secret", "is not set"), ("OWN_KEY", "line break"):
        outcome = summarize("--api-key-env", name)
        assert outcome.is_refusal(cause)
        assert "secret" not in outcome.stderr


def test_a_passing_fault_is_retried_and_a_lasting_one_only_three_times(summarize, server):
    server.answers = [fault(429, "busy"), fault(503, "down"), answer("It swam."), fault(500, "no sk-secret here")]
    assert summarize().stdout == "It swam.\n"
    assert summarize().is_refusal("status 500: no OPENAI_API_KEY here")
    assert len(server.requests) == 3 + 4


@pytest.mark.parametrize(
    ("reply", "options", "cause"),
    [
        (fault(401, "wrong key"), (), "OPENAI_API_KEY"),
        (fault(400, "the context is 10 tokens"), (), "the context is 10 tokens"),
        ((200, {"welcome": True}), (), "check the address"),
        (answer("<think>Hm", finish_reason="length"), (), "raise --max-len"),
        (answer(None, message={"refusal": "I can't."}), (), "refused the text that begins “Name: a.txt A moose"),
        (answer("A moose", finish_reason="content_filter"), (), "content_filter"),
        ((400, {"error": {"message": "Filtered", "code": "content_filter"}}), (), "refused the text that begins"),
        (answer(""), (), "wrote nothing"),
        (fault(403, "not in your country"), ("--json",), "not in your country"),
        (None, ("--timeout", 0.2), "raise --timeout"),
        (None, ("--nbest", 2), "--sampling"),
        (None, ("--beam", 2), "no effect"),
    ],
)
def test_a_failure_gets_one_line(summarize, server, reply, options, cause):
    server.answers = [reply]
    assert summarize(*options).is_refusal(cause)


def test_a_server_that_is_gone_or_has_several_models_is_named(summarize, server):
    server.models = [{"id": "a"}, {"id": "b"}]
    assert summarize().is_refusal("a, b", "--model")
    server.shutdown()
    server.socket.close()
    assert summarize().is_refusal(server.url, "cannot be reached")


@pytest.mark.parametrize("status", [400, 403])
def test_a_setting_that_the_server_refuses_is_left_out(summarize, server, status):
    server.answers = [fault(status, "no logprobs"), fault(400, "use max_completion_tokens"), answer("It swam.")]
    assert json.loads(summarize("--json").stdout)["score"] is None
    assert {"logprobs", "max_tokens", "max_completion_tokens"} & server.requests[-1].keys() == {"max_completion_tokens"}


def limits(server):
    return [request["max_tokens"] for request in server.requests]


@pytest.mark.parametrize(
    "thinking",
    [
        answer("<think>Hm.", finish_reason="length"),
        answer("Hm.</think>A moose", finish_reason="length"),
        answer(None, finish_reason="length"),
        answer(None, finish_reason="length", message={"content": "A", "reasoning": "Hm."}),
        answer(None, finish_reason="length", message={"content": "A", "reasoning_content": "Hm."}),
        counted(answer("A", finish_reason="length"), 90, 98, completion_tokens_details={"reasoning_tokens": 97}),
    ],
)
def test_a_model_that_thinks_gets_room_for_it_from_then_on(server, thinking):
    server.answers = [thinking, answer("It swam.")]
    summarizer = Summarizer.load(endpoint=server.url)
    assert [summarizer.summarize(ARTICLE, words=60) for _ in range(2)] == ["It swam."] * 2
    assert limits(server) == [98, 98 + 8192, 98 + 8192]


def test_thoughts_that_the_template_opened_are_never_the_summary(summarize, server):
    thoughts, trifle = answer("The user wants a summary. So", finish_reason="length"), answer("Easy.</think>OK")
    server.answers = [thoughts, trifle, answer("Hm.</think>It swam."), thoughts, trifle, thoughts]
    assert summarize().stdout == "It swam.\n"
    assert summarize().is_refusal("still thinking")


def test_a_model_that_does_not_think_keeps_its_limit_and_is_tried_once(server):
    cut_off = answer("It swam. Then", finish_reason="length")
    server.answers = [cut_off, answer("OK"), cut_off]
    summarizer = Summarizer.load(endpoint=server.url)
    assert [summarizer.summarize(ARTICLE, max_len=5) for _ in range(2)] == ["It swam."] * 2
    assert limits(server)[::2] == [5, 5]
    assert len(server.requests) == 3


def test_room_to_think_is_within_the_context_and_does_not_lengthen_the_summary(summarize, server):
    server.models = [{"id": "only", "max_model_len": 2048}]
    thoughts = answer("<think>Hm", finish_reason="length")
    server.answers = [thoughts, answer("<think>Hm.</think>It swam. It ate the roses."), thoughts]
    assert summarize("--max-len", 5).stdout == "It swam.\n"
    assert 1600 < limits(server)[1] < 2048 - len(server.requests[1]["messages"][0]["content"].split())
    assert summarize().is_refusal("lower --max-source-tokens")


def test_a_prompt_that_the_server_cut_gives_no_summary(server):
    text = " ".join(f"Moose {number} swam." for number in range(300))
    server.answers = [counted(answer("It swam."), read, 3) for read in (1400, 1, 600)]
    summarizer = Summarizer.load(endpoint=server.url)
    assert [summarizer.summarize(text, strategy="one-pass") for _ in ("whole", "cached")] == ["It swam."] * 2
    with pytest.raises(InputError, match=r"read only 600 tokens .* OLLAMA_CONTEXT_LENGTH"):
        summarizer.summarize(text, strategy="one-pass")


def test_samples_have_seeds_of_their_own_and_come_best_first(summarize, server):
    server.answers = [
        answer(text, logprobs={"content": [{"logprob": each} for each in log_probs]})
        for text, log_probs in (("Worse.", [-3, -1]), ("Better.", [-1, 0]))
    ]
    candidates = json.loads(summarize("--sampling", "--nbest", 2).stdout)["candidates"]
    assert candidates == [{"text": "Better.", "score": -0.5}, {"text": "Worse.", "score": -2}]
    assert len({request["seed"] for request in server.requests}) == 2


def test_a_server_that_states_no_context_gets_all_in_parts_and_a_warning(summarize, server, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(f"Moose {number} swam." for number in range(1000)))
    assert "--max-source-tokens" in summarize().stderr
    prompts = [request["messages"][0]["content"] for request in server.requests]
    assert sum(prompt.count("Moose ") for prompt in prompts) == 1000
    server.models = [{"id": "only", "max_model_len": 32768}]
    assert "warning" not in summarize().stderr
    assert [request["messages"][0]["content"].count("Moose ") for request in server.requests[len(prompts) :]] == [1000]


@pytest.mark.parametrize(("context", "at_once"), [({"meta": {"n_ctx": 1024}}, False), ({"max_model_len": 1024}, True)])
def test_requests_that_would_overfill_a_shared_context_go_in_turn(server, monkeypatch, context, at_once):
    server.models, meeting, reply = [{"id": "only", **context}], threading.Barrier(2), Scripted.reply
    writer = EndpointWriter(Loading(endpoint=server.url))

    def wait_for_another(handler, *arguments):
        with suppress(threading.BrokenBarrierError):
            meeting.wait(30 if at_once else 0.3)
        reply(handler, *arguments)

    monkeypatch.setattr(Scripted, "reply", wait_for_another)
    assert list(in_threads(lambda prompt: writer.answer(prompt, 600), "ab")) == ["A moose swam."] * 2
    assert meeting.broken != at_once


def test_markdown_keeps_its_lines_wherever_the_output_has_room_for_them(cli, summarize, server, sample, tmp_path):
    minutes = "## Summary\n\n- A moose swam.\n  - It slept."
    server.answers = [answer(minutes)]
    assert summarize("--style", "minutes").stdout == minutes + "\n"
    assert summarize("--style", "minutes", "-o", tmp_path / "out.md").exit_code == 0
    assert (tmp_path / "out.md").read_text() == minutes + "\n"
    cli("summarize", sample / "test.source", "--endpoint", server.url, "--style", "bullets", "-o", tmp_path / "out")
    assert read_summaries(tmp_path / "out") == [minutes] * 3


def test_each_row_is_asked_its_own_question(cli, server, tmp_path, monkeypatch):
    monkeypatch.setattr("bartgraphsumm.summarize.answers.relevance_of", lambda texts, *_: np.ones(len(texts)))
    table = tmp_path / "rows.csv"
    table.write_text(f'text,Ask\n"{ARTICLE}",Who swam?\n"{ARTICLE}",\n"{ARTICLE}",What did it eat?\n')
    job = "summarize", table, "--endpoint", server.url, "--batch-size", 1, "--query-column"
    assert cli(*job, "ask").exit_code == 0
    asked = [re.findall("<summary-question>\n(.*)", each["messages"][0]["content"]) for each in server.requests]
    assert asked == [["Who swam?"], [], ["What did it eat?"]]
    assert cli(*job, "question").is_refusal("no column 'question'")
    assert cli(*job, "ask", "--query", "Why?").is_refusal("no effect")
    table.write_text(f'text,ask\n"{ARTICLE}",Who swam?\n"{ARTICLE}",?\n')
    assert cli(*job, "ask").is_refusal("Cluster 2", "query")
    assert len(server.requests) == 3


def test_a_stopped_corpus_resumes_without_asking_twice(cli, server, sample, tmp_path):
    server.answers = [answer("One."), fault(400, "no credit"), answer("Two."), answer("Three.")]
    job = "summarize", sample / "test.source", "--endpoint", server.url, "--batch-size", 1, "-o", tmp_path / "out"
    assert cli(*job).is_refusal("no credit")
    assert cli(*job).exit_code == 0
    assert (tmp_path / "out").read_text() == "One.\nTwo.\nThree.\n"


def test_answers_outlast_a_stop_and_the_removal_of_a_refused_cluster(cli, server, tmp_path):
    corpus, lines = tmp_path / "test.source", [ARTICLE.replace("Monday", day) for day in ("Friday", "Sunday", "Monday")]
    job = "summarize", corpus, "--endpoint", server.url, "-o", tmp_path / "out"
    corpus.write_text("\n".join(lines))
    server.answers = [answer("It swam."), answer("It swam."), answer(None, finish_reason="content_filter")]
    assert cli(*job).is_refusal("content_filter")
    refused = server.requests[-1]["messages"][0]["content"]
    corpus.write_text("\n".join(line for line in lines if line not in refused))
    with (tmp_path / ".out.answers.partial").open("a") as kept:
        kept.write('["half a li')
    assert cli(*job).exit_code == 0
    assert (tmp_path / "out").read_text() == "It swam.\n" * 2
    assert len(server.requests) == 3
    assert not list(tmp_path.glob("*.partial"))


def test_the_tokens_of_every_request_are_reported(summarize, server):
    server.answers = [counted(answer("<think>", finish_reason="length"), 90, 98), counted(answer("It swam."), 90, 300)]
    assert "Tokens used: 180 read, 398 written." in summarize().stderr


def test_thoughts_that_end_short_of_the_limit_blame_the_context_and_are_counted(summarize, server):
    server.answers = [counted(answer("<think>Hm", finish_reason="length"), 90, written) for written in (500, 4000)]
    used, error = summarize().stderr.splitlines()
    assert used == "Tokens used: 180 read, 4500 written."
    assert error.endswith("lengthen the server's context")


@pytest.mark.parametrize("typed", ["http://h:1", " http://h:1/v1/", "http://h:1/v1/chat/completions"])
def test_an_address_may_be_typed_in_any_usual_way(typed):
    assert base_url(typed) == "http://h:1/v1"


@pytest.mark.slow
def test_each_kind_of_writer_is_a_baseline_of_a_run(cli, server, tiny_bart, sample, tmp_path):
    baselines = {
        "t5": {"model": T5_MODEL, "max_len": 12, "beam": 1},
        "chat": {"model": CHAT_MODEL, "max_len": 6, "max_source_tokens": 40},
        "served": {"endpoint": server.url, "prompt": str(tmp_path / "prompt.txt")},
    }
    config = {
        "model": {"start": str(tiny_bart), "arch": "bart_tiny_baseline"},
        "recipe": {"graph_input": "none", "global_tokens": "none"},
        "train": None,
        "generate": {"min_len": 2, "max_len": 4},
        "limit": {"test": 1},
        "baselines": baselines,
    }
    (tmp_path / "config.yaml").write_text(json.dumps(config))
    for instruction in ("Be brief.", "Be briefer."):
        (tmp_path / "prompt.txt").write_text(instruction)
        outcome = cli("run", tmp_path / "config.yaml", "--data", sample, "--out", tmp_path / "run")
        assert outcome.exit_code == 0, outcome.stderr
        assert server.requests[-1]["messages"][0]["content"].startswith(instruction)
    for label in baselines:
        assert (tmp_path / f"run/test.{label}.hypo").read_text().strip()
        assert json.loads((tmp_path / f"run/test.{label}.scores.json").read_text())["count"] == 1

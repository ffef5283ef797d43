"""The Hugging Face hub's protocol on the loopback address, for models that lie in folders."""

import json
import re
import threading
from contextlib import contextmanager
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

_FILE = re.compile(r"/(?P<name>[^/]+/[^/]+)/resolve/(?P<revision>[^/]+)/(?P<path>.+)")
_API = re.compile(
    r"/api/models/(?P<name>[^/]+/[^/]+)(?:/(?P<kind>revision|tree)/(?P<revision>[^/]+)(?:/(?P<path>.+))?)?"
)


def commit_of(folder):
    return sha1(bytes(folder)).hexdigest()


class MockHub:
    """`models` has a folder for each name and revision. Files in `cut` break off, and those in `gated` need a login.

    A mirror does not say why it has no file.
    """

    def __init__(self):
        self.models, self.cut, self.gated, self.is_mirror = {}, set(), set(), False
        self.address, self.requests = None, []

    def answer(self, url):
        """The status, the headers and the body."""
        self.requests.append(url)
        match = _API.fullmatch(url) or _FILE.fullmatch(url)
        if not match or match["name"] not in self.models:
            return 401, {"X-Error-Code": "RepoNotFound"}, b""
        revisions, path = self.models[match["name"]], unquote(match["path"] or "")
        by_commit = {commit_of(folder): folder for folder in revisions.values()}
        folder = (revisions | by_commit).get(unquote(match["revision"] or "main"))
        if folder is None:
            return 404, {"X-Error-Code": "RevisionNotFound"}, b""
        headers = {"X-Repo-Commit": commit_of(folder)}
        if not (folder / path).exists():
            return 404, {} if self.is_mirror else headers | {"X-Error-Code": "EntryNotFound"}, b""
        if match.re is _API:
            about = _tree_of(folder) if match["kind"] == "tree" else {"id": match["name"], "sha": commit_of(folder)}
            return 200, {}, json.dumps(about).encode()
        if path in self.gated:
            return 401, {"X-Error-Code": "GatedRepo"}, b""
        content = (folder / path).read_bytes()
        return 200, headers | {"ETag": sha1(content).hexdigest()}, content

    @contextmanager
    def serving(self):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def do_HEAD(self):
                url = urlsplit(self.path).path
                status, headers, content = hub.answer(url)
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                return content[:1000] if url.rpartition("/")[2] in hub.cut else content

            def do_GET(self):
                self.wfile.write(self.do_HEAD())

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            self.address = f"http://127.0.0.1:{server.server_port}"
            try:
                yield self
            finally:
                server.shutdown()

    def environment(self, home):
        """For a process that is to use this hub, and a cache of its own."""
        caches = {"HF_HUB_CACHE": "hub", "HF_ASSETS_CACHE": "assets", "HF_MODULES_CACHE": "modules"}
        settings = {"HF_ENDPOINT": self.address, "HF_HOME": str(home), "NO_PROXY": "127.0.0.1"}
        return settings | {variable: str(home / name) for variable, name in caches.items()}


def _tree_of(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [
        {"type": "file", "path": path.relative_to(folder).as_posix(), "size": path.stat().st_size, "oid": "0" * 40}
        for path in files
    ]

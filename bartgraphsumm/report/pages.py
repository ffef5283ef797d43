"""One HTML file with its style, script and data inside. The scripts only ever insert data as text."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader

from bartgraphsumm.runtime.outputs import open_output


def write_page(kind: str, title: str, data: dict[str, Any], output: Path) -> None:
    assets = files(__package__) / "assets"
    environment = Environment(loader=FunctionLoader(lambda name: (assets / name).read_text("utf-8")), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template(f"{kind}.html").render(kind=kind, title=title, data=data)
    with open_output(output) as stream:
        stream.write(page.encode(errors="replace").decode())

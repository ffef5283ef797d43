"""`python -m bartgraphsumm.plugin.describing ARCH [USER_DIR]` prints, as its last line, what `run` has to know."""

import json
import sys
from argparse import Namespace
from typing import Any

from fairseq import utils
from fairseq.models import ARCH_CONFIG_REGISTRY

from bartgraphsumm.plugin.architectures import changes_in, is_long_bart, own_code_of, preset_of
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.plugin.other_models import reads_graph


def describe(name: str) -> dict[str, Any] | None:
    """The fields of `experiments.architectures.Architecture`, or None for a name that nothing has registered."""
    if name not in ARCH_CONFIG_REGISTRY:
        return None
    if not is_long_bart(name):
        return {"reads_graph": reads_graph(name)}
    args = Namespace(arch=name)
    ARCH_CONFIG_REGISTRY[name](args)
    return {"like": preset_of(args), "changes": changes_in(args), "own_code": own_code_of(name)}


if __name__ == "__main__":
    with one_line_errors():
        architecture, *folders = sys.argv[1:]
        for folder in folders:
            utils.import_user_module(Namespace(user_dir=folder))
        print("\n" + json.dumps(describe(architecture)))

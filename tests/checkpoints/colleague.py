"""`colleague.py JOB.json [PACKAGE...]` runs exported models where only transformers, and these, can be imported."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement


def with_dependencies(names, found):
    for name in names:
        distribution = metadata.distribution(name)
        if distribution.name not in found:
            found.add(distribution.name)
            needs = map(Requirement, distribution.requires or ())
            with_dependencies([need.name for need in needs if not need.marker or need.marker.evaluate()], found)
    return found


def hide_all_but(names):
    allowed = with_dependencies(names, set())
    for module, distributions in metadata.packages_distributions().items():
        if module.isidentifier() and allowed.isdisjoint(distributions) and module not in sys.stdlib_module_names:
            sys.modules[module] = None
    sys.modules.update(bartgraphsumm=None, graph_construction=None)


def results_of(folder, clusters, graphs, search):
    # The model card's own example loads it.
    (example,) = re.findall(r"```python\n(.*?)```", Path(folder, "README.md").read_text(), re.DOTALL)
    names = {"FOLDER": folder}
    exec(example.replace("))", ", min_length=0, max_length=5))"), names)
    model, tokenizer = names["model"], names["tokenizer"]
    model.save_pretrained(f"{folder}-saved")
    tokenizer.save_pretrained(f"{folder}-saved")
    inputs = model.prepare_inputs(tokenizer, clusters, graphs)
    return {"inputs": inputs.input_ids.tolist(), "outputs": model.generate(**inputs, **search).tolist()}


def refuse_cudnn():
    import torch

    attend = torch.nn.functional.scaled_dot_product_attention

    def watched(*arguments, **options):
        assert not torch.backends.cuda.cudnn_sdp_enabled()
        return attend(*arguments, **options)

    torch.nn.functional.scaled_dot_product_attention = watched


if __name__ == "__main__":
    hide_all_but(["transformers", "torch", *sys.argv[2:]])
    refuse_cudnn()
    print(json.dumps([results_of(**job) for job in json.loads(Path(sys.argv[1]).read_text())]))

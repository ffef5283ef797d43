from dataclasses import replace

import pytest

from bartgraphsumm.checkpoints.stored import Checkpoint


@pytest.fixture
def model_with(graph_model, tmp_path):
    """The graph model, saved again with changes to its recipe."""

    def save(**changes):
        trained = Checkpoint.load(graph_model)
        description = replace(trained.description, recipe=trained.description.recipe | changes)
        replace(trained, description=description).save(tmp_path / "changed.pt")
        return tmp_path / "changed.pt"

    return save

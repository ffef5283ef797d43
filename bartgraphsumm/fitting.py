"""Which recipe suits a model, and whether a given one fits it."""

from bartgraphsumm.corpus.recipe import Recipe
from bartgraphsumm.errors import InputError
from bartgraphsumm.model.config import ModelConfig


def untrained_recipe(config: ModelConfig) -> Recipe:
    """For a model that has not been trained here: plain BART gets text as it knows it, without marks."""
    return Recipe(
        max_source_tokens=min(config.max_source_positions, 1024),
        max_graph_tokens=min(config.max_source_positions, Recipe.max_graph_tokens),
        max_target_tokens=min(config.max_target_positions, Recipe.max_target_tokens),
        global_tokens="sentences" if config.scope == "window" else "none",
        wrap_documents=config.scope == "document",
        graph_input="separate" if config.graph_layers else "none",
    )


def require_fit(recipe: Recipe, config: ModelConfig) -> None:
    if config.graph_layers and recipe.graph_input != "separate":
        raise InputError(
            f"The model has a graph encoder, which needs data prepared with graph_input=separate, "
            f"not {recipe.graph_input}"
        )
    source_tokens = max(recipe.text_encoder_tokens, recipe.max_graph_tokens if config.graph_layers else 0)
    for side, tokens, positions in (
        ("source", source_tokens, config.max_source_positions),
        ("target", recipe.max_target_tokens, config.max_target_positions),
    ):
        if tokens > positions:
            raise InputError(f"A {side} of {tokens} tokens is past the model's limit of {positions} positions")

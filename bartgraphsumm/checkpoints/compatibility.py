"""Whether a model, a recipe and prepared data go together."""

from dataclasses import replace

from bartgraphsumm.checkpoints.stored import Description
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig
from bartgraphsumm.runtime.errors import InputError


def recipe_for(recipe: Recipe, config: ModelConfig) -> Recipe:
    """The recipe as this model reads it. Without a graph encoder it skips graphs, so one preparation serves all."""
    if recipe.graph_input == "separate" and not config.graph_layers:
        return replace(recipe, graph_input="none", target_graph_share=0.0)
    return recipe


def require_same_input(prepared: Prepared, stored: Description, name: str, same_recipe: bool = True) -> None:
    """Refuse data whose tokenizer, or if `same_recipe` whose recipe, is not the checkpoint's."""
    if Vocabulary.from_json(stored.tokenizer).symbols() != prepared.vocabulary.symbols():
        raise InputError(f"{prepared.folder} was prepared with another tokenizer than that of {name}")
    if same_recipe and stored.recipe:
        recipe = Recipe.from_json(stored.recipe, f"{name}: the recipe")
        recipe_for(prepared.recipe, stored.config).require_same_input(recipe, str(prepared.folder), name)


def require_same_shape(config: ModelConfig, origin: str, architecture: str) -> None:
    wanted = ARCHITECTURES[architecture]
    if config.shape != wanted.shape:
        raise InputError(f"{origin} has {config.describe_shape()}, but {architecture} has {wanted.describe_shape()}")


def require_fit(recipe: Recipe, config: ModelConfig) -> None:
    """Refuse a recipe that lacks the model's graph, or whose inputs outgrow the model's positions."""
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

"""Whether a model, a recipe and prepared data go together."""

from dataclasses import replace

from bartgraphsumm.checkpoints.stored import Description
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.runtime.errors import InputError


def recipe_for(recipe: Recipe, config: ModelConfig) -> Recipe:
    """The recipe as this model reads it. Without a graph encoder it skips graphs, so one preparation serves all."""
    return recipe if config.graph_layers else without_separate_graph(recipe)


def without_separate_graph(recipe: Recipe) -> Recipe:
    if recipe.graph_input == "separate":
        return replace(recipe, graph_input="none", target_graph_share=0.0)
    return recipe


def require_same_input(prepared: Prepared, stored: Description, name: str, same_recipe: bool = True) -> None:
    """Refuse data whose tokenizer, or if `same_recipe` whose recipe, is not the checkpoint's."""
    require_same_tokenizer(prepared, stored.tokenizer, name)
    if same_recipe and stored.recipe:
        recipe = Recipe.from_json(stored.recipe, f"{name}: the recipe")
        recipe_for(prepared.recipe, stored.config).require_same_input(recipe, str(prepared.folder), name)


def require_same_tokenizer(prepared: Prepared, tokenizer: str, name: str) -> None:
    if Vocabulary.from_json(tokenizer).symbols() != prepared.vocabulary.symbols():
        raise InputError(f"{prepared.folder} was prepared with another tokenizer than that of {name}")


def require_same_shape(config: ModelConfig, origin: str, wanted: ModelConfig, architecture: str) -> None:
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
    require_positions("source", source_tokens, config.max_source_positions)
    require_positions("target", recipe.max_target_tokens, config.max_target_positions)


def require_positions(side: str, tokens: int, positions: int) -> None:
    if tokens > positions:
        raise InputError(f"A {side} of {tokens} tokens is past the model's limit of {positions} positions")

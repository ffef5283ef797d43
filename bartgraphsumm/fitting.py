"""Which recipe suits a model, and whether a given one fits it."""

from dataclasses import replace

from bartgraphsumm.corpus.prepared import Prepared
from bartgraphsumm.corpus.recipe import Recipe
from bartgraphsumm.corpus.vocabulary import Vocabulary
from bartgraphsumm.decoding.habits import PRIMERA_GENERATION, Habits
from bartgraphsumm.errors import InputError
from bartgraphsumm.model.checkpoints import Description
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig
from bartgraphsumm.model.pretrained import Pretrained

_PRIMERA_TOKENS = 4096


def input_of(pretrained: Pretrained, origin: str) -> tuple[Recipe, Vocabulary]:
    vocabulary = vocabulary_of(pretrained, origin)
    if pretrained.recipe:
        return Recipe.from_json(pretrained.recipe, f"{origin}: the recipe"), vocabulary
    recipe = untrained_recipe(pretrained.config)
    if vocabulary.document_separator is not None:
        # As PRIMERA's authors feed it.
        budget = min(recipe.max_source_tokens, _PRIMERA_TOKENS)
        recipe = replace(recipe, max_source_tokens=budget, global_tokens="documents", share="strict", clean=False)
    return recipe, vocabulary


def habits_of(pretrained: Pretrained, vocabulary: Vocabulary, origin: str) -> Habits | None:
    longest = pretrained.config.max_target_positions - 1
    generation = pretrained.generation
    if vocabulary.document_separator is not None and not pretrained.recipe:
        generation = generation | PRIMERA_GENERATION
    return Habits.from_generation(generation, longest, origin)


def vocabulary_of(pretrained: Pretrained, origin: str) -> Vocabulary:
    if pretrained.description:
        vocabulary = Vocabulary.from_json(pretrained.description.tokenizer)
    else:
        vocabulary = Vocabulary.load(pretrained.tokenizer_source)
    if len(vocabulary) != pretrained.config.vocabulary_size:
        raise InputError(
            f"{origin} has {pretrained.config.vocabulary_size} token embeddings, but its tokenizer {len(vocabulary)}; "
            "of the tokens that a model can add to BART's, only PRIMERA's <doc-sep> is read"
        )
    return vocabulary


def untrained_recipe(config: ModelConfig) -> Recipe:
    """For a model that has not been trained here: plain BART gets text as it knows it, without marks."""
    return Recipe(
        max_source_tokens=min(config.max_source_positions, 8192 if config.layer_windows else 1024),
        max_graph_tokens=min(config.max_source_positions, Recipe.max_graph_tokens),
        max_target_tokens=min(config.max_target_positions, Recipe.max_target_tokens),
        global_tokens="first" if config.layer_windows else "sentences" if config.scope == "window" else "none",
        wrap_documents=config.scope == "document",
        graph_input="separate" if config.graph_layers else "none",
    )


def recipe_for(recipe: Recipe, config: ModelConfig) -> Recipe:
    """A model with no graph encoder passes over the data's graphs, so one preparation serves all three."""
    if recipe.graph_input == "separate" and not config.graph_layers:
        return replace(recipe, graph_input="none", target_graph_share=0.0)
    return recipe


def require_same_input(prepared: Prepared, stored: Description, name: str, same_recipe: bool = True) -> None:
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

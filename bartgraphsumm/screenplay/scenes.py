"""A screenplay's scenes, as a reader counts them."""

from dataclasses import dataclass

from bartgraphsumm.screenplay.script import Screenplay


@dataclass(frozen=True, order=True)
class Scene:
    """A scene of a screenplay.

    Attributes:
        number: Counts the headings from 1. What precedes the first heading is scene 0.
        heading: As the script has it, without its margins' numbers. Scene 0 has none.
    """

    number: int
    heading: str

    def __str__(self) -> str:
        return f"Scene {self.number}: {self.heading}" if self.number else "Before the first scene"


def scenes_of(screenplay: Screenplay) -> list[Scene]:
    """The scene of each element."""
    scenes = []
    scene = Scene(0, "")
    for element in screenplay:
        if element.kind == "scene":
            scene = Scene(scene.number + 1, element.text)
        scenes.append(scene)
    return scenes

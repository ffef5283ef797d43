"""A page's boxes, menus and fields, written out as they stand filled in."""

import re
from collections.abc import Iterator
from typing import Any

from bartgraphsumm.corpus.readers.runs import HIDDEN, STRUCK
from bartgraphsumm.corpus.readers.web.hidden import ASIDE, NOT_CHOSEN
from bartgraphsumm.corpus.readers.web.parsing import names_of, prepend
from bartgraphsumm_english.boxes import BOX

_BOXES = {True: " ☑ ", False: " ☐ "}
_ROLES_OF_BOXES = ("checkbox", "radio")
# A box may also be what opens a menu or a tab.
_SWITCH = re.compile(r"(?<![a-z])(?:toggle|switch|menu|nav|(?:ham)?burger|drawer|theme|tabs?)(?![a-z])")
_FIELDS = ("text", "number", "date", "time", "datetime-local", "month", "email", "tel", "url")
# The classes by which Notion, Font Awesome, Bootstrap's icons and others draw a box.
_DRAWN_BOX = re.compile(
    r"""(?<!\S)(?: (?P<empty> checkbox-off | fa-square-o | bi-square | glyphicon-unchecked )
    | checkbox-on | fa-check-square(?:-o)? | fa-square-check | bi-check-square | glyphicon-check )(?!\S)""",
    re.VERBOSE,
)
# A table that compares things may give its answers as icons.
_NAMES_OF_ICONS = f".//*[not(@{ASIDE}='{HIDDEN}')]/@*[name()='alt' or name()='aria-label' or name()='title']"
_ANSWER = re.compile(r"(?i)yes|no|(?:not )?(?:included|available|supported)")
_TASK_LIST = re.compile(r"inline-task-list|check-?list|to-?do-?list|task-?list")
_TICKS = {"true": True, "checked": True, "false": False, "unchecked": False, "mixed": False}


def fill_in_forms(tree: Any) -> None:
    """Write a sign for each box, before its label if it has one, and the value of each field."""
    labels = {label.get("for"): label for label in tree.iterfind(".//label[@for]")}
    boxed_items = set()
    for element in tree.iter():
        is_ticked = _tick_of(element)
        if is_ticked is not None and not _is_switch(element, labels):
            # Google Docs and others mark an item and also draw a box in it.
            item = element if element.tag == "li" else next(element.iterancestors("li"), None)
            if item not in boxed_items:
                label = _label_of(element, labels)
                if is_ticked:
                    _keep_finished_task(label if item is None else item)
                _draw_box(element, is_ticked, label)
            if element is item:
                boxed_items.add(item)
        elif element.tag == "td" and not element.text_content().strip():
            element.text = next(filter(_ANSWER.fullmatch, element.xpath(_NAMES_OF_ICONS)), element.text)
        elif element.tag == "select":
            _choose_options(element)
        elif element.tag == "input" and element.get("type", "text").lower() in _FIELDS:
            element.text = element.get("value")


def _tick_of(element: Any) -> bool | None:
    """Whether an element is a ticked box. None if it is no box."""
    if element.tag == "input" and element.get("type", "").lower() in _ROLES_OF_BOXES:
        return element.get("checked") is not None
    if "checkbox" in (element.get("aria-roledescription"), element.get("role")) and element.tag == "img":
        return element.get("alt") == "checked"
    # WordPress, GitHub and others put a picture in the place of an emoji.
    if element.tag == "img" and (box := BOX.fullmatch(element.get("alt", ""))):
        return not box["empty"]
    if element.get("role") in _ROLES_OF_BOXES:
        return element.get("aria-checked") == "true"
    if drawn := _DRAWN_BOX.search(element.get("class", "")):
        return not drawn["empty"]
    return _tick_of_item(element) if element.tag == "li" else None


def _tick_of_item(item: Any) -> bool | None:
    """Editors keep an item's tick in an attribute, and Confluence in a class that only a finished task has."""
    parent = item.getparent()
    states = (item.get("aria-checked"), item.get("data-checked"), item.get("data-list"), parent.get("data-checked"))
    for state in states:
        if state in _TICKS:
            return _TICKS[state]
    classes = item.get("class", "").split()
    if "inline-task-list" in parent.get("class", "") or "unchecked" in classes:
        return "checked" in classes
    return True if "checked" in classes and _TASK_LIST.search(parent.get("class", "")) else None


def _label_of(box: Any, labels: dict[str, Any]) -> Any:
    return labels.get(box.get("id"), next(box.iterancestors("label"), None))


def _is_switch(box: Any, labels: dict[str, Any]) -> bool:
    """Only a box without words is taken for one, since a setting may be called a toggle too."""
    label = _label_of(box, labels)
    parts = [box] if label is None else [box, label]
    is_named = any(_SWITCH.search(name.lower()) for part in parts for name in names_of(part))
    return is_named and not any(part.text_content().strip() or (part.tail or "").strip() for part in parts)


def _draw_box(box: Any, is_ticked: bool, label: Any) -> None:
    """A page may hide the box itself, and draw a prettier one in its label."""
    if label is not None and label.text_content().strip():
        prepend(label, _BOXES[is_ticked])
    elif box.get(ASIDE) != HIDDEN or (label is not None and label is box.getparent() and not label.get(ASIDE)):
        if box.get(ASIDE) == HIDDEN:
            box.attrib.pop(ASIDE)
        prepend(box, _BOXES[is_ticked])


def _keep_finished_task(task: Any) -> None:
    """Notion, Google Docs and others draw a line through all of a ticked task, to show that it is done."""
    if task is None:
        return
    if all(part.get(ASIDE) or not "".join(part.xpath("text()")).strip() for part in _own_parts(task)):
        for part in _own_parts(task):
            if part.get(ASIDE) == STRUCK:
                part.attrib.pop(ASIDE)


def _own_parts(task: Any) -> Iterator[Any]:
    """The elements of a task, but for its sub-tasks and what a tag strikes out."""
    yield task
    for child in task:
        if child.tag not in ("ul", "ol", "s", "del", "strike"):
            yield from _own_parts(child)


def _choose_options(menu: Any) -> None:
    options = list(menu.iter("option"))
    selected = [option for option in options if option.get("selected") is not None]
    chosen = set(selected if menu.get("multiple") is not None else selected[-1:] or options[:1])
    menu.text = None
    for option in options:
        option.text, option.tail = f" {(option.text or option.get('label', '')).strip()}", None
        if option not in chosen:
            option.set(ASIDE, NOT_CHOSEN)

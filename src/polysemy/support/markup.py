"""Markup built as a tree, so that users' text can only ever be text."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Mid tones, which show on white and on black. The last is for all further senses.
PALETTE = (
    "#3b82d6",
    "#e8791a",
    "#2a9d63",
    "#d9487f",
    "#8d66d9",
    "#c4a000",
    "#17a5b8",
    "#a9714b",
    "#848b96",
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def hue_of(place: int) -> int:
    """The place in `PALETTE` for a word's sense at this place."""
    return min(place, len(PALETTE) - 1)


def element(name: str, /, *children: Element | str | None, **attributes: object) -> Element:
    """`font_size=1` is written `font-size="1"`, and `class_` is `class`. None is left out."""
    made = Element(name)
    for key, value in attributes.items():
        if value is not None:
            made.set(key.rstrip("_").replace("_", "-"), str(value))
    for child in children:
        if isinstance(child, Element):
            made.append(child)
        elif child and len(made):
            # ElementTree keeps the text that follows an element on that element.
            made[-1].tail = (made[-1].tail or "") + child
        elif child:
            made.text = (made.text or "") + child
    return made


def written(root: Element) -> str:
    """The tree as text, with a replacement mark for each character that XML forbids."""
    text = ElementTree.tostring(root, "unicode", short_empty_elements=False)
    return _NOT_XML.sub("\ufffd", text)


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"

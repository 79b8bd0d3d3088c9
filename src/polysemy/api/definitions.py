"""WordNet's definitions for induced senses, which store only its keys."""

from dataclasses import replace

from polysemy.senses.inventory import Inventory


def with_definitions(inventory: Inventory) -> Inventory:
    """The same senses. Those that have WordNet's keys show its definitions, if it is installed."""
    if inventory.kind.is_dictionary or inventory.members is None:
        return inventory
    return replace(inventory, define=_installed_definition)


def _installed_definition(key: str) -> str | None:
    from polysemy.dictionary.installed import definition_of  # tagging need not wait for it

    return definition_of(key)

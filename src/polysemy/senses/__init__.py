"""The inventory and its senses."""

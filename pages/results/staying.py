"""Keeping an editor at the round or match on their screen when its last result comes in."""

from collections.abc import Collection

from ..shell import address
from ..shell.view import View


def stay(view: View, name: str, among: Collection[str], usual: str) -> None:
    """`usual` is what a URL without the parameter shows. When that moves on, what it was goes into the URL."""
    memory, key = address.of_this_page(), view.key(name)
    was = memory.get(key, usual)
    if was != usual and was in among and address.text(name) not in among:
        address.put(**{name: was})
    memory[key] = usual

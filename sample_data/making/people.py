"""Invented players."""

from collections.abc import Iterator
from random import Random

from engine.results import UNTITLED, Player

_FIRST = """
    Marmalade Velvet Teacup Drowsy Paprika Lantern Waffle Thimble Cobalt Biscuit Nimble Pickled Mossy Tangerine Quilted
    Polite Jolly Walnut Saffron Puddle Origami Clockwork Nutmeg Wobbly Humming Gingham Pebble Custard Fizzy Maple Dapper
    Turnip Comet Noodle Wistful Bramble Crumpet Indigo Juniper Kettle Licorice Mitten Nectar Oatmeal Parsnip Quince
    Rhubarb Snoozy Toffee Umbrella Vanilla Whisker Yodelling Zesty Acorn Button Cinnamon Doodle Ember Feather Gumdrop
    Hammock Inkwell Jigsaw Kazoo Lullaby Muffin Nifty Otter Pretzel Radish Sundial Trombone Wombat Meringue Porridge
"""
_SECOND = "Rook Knight Bishop Pawn Queen King Gambit Castle Fork Pin Tempo Skewer Endgame Check Outpost Zugzwang"
LONG_NAMES = (
    "TheExceedinglyPatientBishop",
    "Wilhelmina_von_Underpromotion",
    "SirFianchettoOfTheLongDiagonal",
    "Bartholomew-Quibblesworth-III",
    "AnotherPerfectlyTimedZwischenzug",
)
_TITLES = ((2780, "GM", "GM"), (2640, "IM", "IM"), (2480, "FM", "WGM"), (2380, "CM", "WIM"), (0, "NM", "WFM"))


def handles(dice: Random) -> Iterator[str]:
    names = [first + second for first in _FIRST.split() for second in _SECOND.split()]
    dice.shuffle(names)
    return iter(names)


def person(dice: Random, handle: str, rating: int, titled: bool) -> Player:
    woman = dice.random() < (0.12 if rating < 2900 else 0.04)
    title = next(hers if woman else his for least, his, hers in _TITLES if rating >= least) if titled else UNTITLED
    return Player(handle, title=title, rating=rating, woman=woman)

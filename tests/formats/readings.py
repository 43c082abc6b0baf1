"""Short ways to read a text and look at what came of it."""

from engine.formats.read import read


def reading(text, name="spring.csv", **options):
    (only,) = read(name, text.encode() if isinstance(text, str) else text, **options)
    return only


def clean(text, name="spring.csv", **options):
    """The results of a file that must read without problems."""
    found = reading(text, name, **options)
    assert found.problems == ()
    return found.results


def games(text, **options):
    return [(game.round, game.white, game.black, game.result) for game in clean(text, **options).games]


def problem_lines(text):
    return [problem.line for problem in reading(text).problems]


def notices(found):
    return " ".join(notice.text for notice in found.notices)

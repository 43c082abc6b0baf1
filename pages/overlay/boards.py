"""The top boards of the round in play, with their results and what each is worth."""

from typing import NamedTuple

from engine import words
from engine.exports.boards import in_play, rounds_of

from .graphic import Column, Graphic, Line, Table, Text
from .scene import Scene
from .scenes import standings


class Stakes(NamedTuple):
    by_pair: dict[tuple[str, str], tuple[str, str]]
    meaning: str


class TopBoard(NamedTuple):
    players: tuple[str, str]
    number: int | None
    result: str
    is_open: bool
    before: tuple[str, str] = ("", "")  # the scores as the round began


def boards_of(scene: Scene) -> tuple[str, list[TopBoard]]:
    """The round's title and its games, or in a bracket its matches."""
    stage = scene.stage
    if not (rounds := rounds_of(stage)):
        return "", []
    under_way = (key for key, each in rounds.items() for m in stage.matches if m.under_way and m.round == each.title)
    shown = rounds[next(under_way, None) or in_play(stage, rounds)]
    found: dict[object, TopBoard] = {}
    for each in shown.boards():
        if match := each.match:
            score = match.score_for(match.players[0]) or ("W–L" if match.winner == match.players[0] else "L–W")
            found[match.id] = TopBoard(match.names, None, score if match.score or match.winner else "", match.ready)
        elif each.game.black:
            before = each.white.score, each.black.score
            found[len(found)] = TopBoard(each.game.players, each.board, each.result, not each.result, before)
    return shown.title, list(found.values())[: scene.most]


def top_boards(scene: Scene, stakes: Stakes | None) -> Graphic:
    """`stakes` may be a few results old, so that no result waits for a simulation."""
    title, boards = boards_of(scene)
    if not boards:
        return standings(scene)
    lines, foot = [], dict[str, None]()
    for board in boards:
        worth = [Text(), Text()]
        if not (board.is_open or scene.stage.open_ended):
            worth = [scene.prize(name) for name in board.players]
            foot |= {"Beside a result: the player's prize.": None} if any(each.words for each in worth) else {}
        if board.is_open and stakes and (riding := stakes.by_pair.get(board.players)):
            worth = [Text(each, "at stake") if each else Text("–", tone="faint") for each in riding]
            foot[stakes.meaning] = None
        scores = (f"on {each}" if each else "" for each in board.before)
        one, other = (scene.who(name, score) for name, score in zip(board.players, scores, strict=True))
        result = Text(board.result or "v", tone="faint" if board.is_open and not board.result else "")
        cells = [Text(str(board.number or "")), one, worth[0], result, other, worth[1]]
        lines.append(Line(" ".join([str(board.number or ""), *board.players]), cells))
    kinds = ("place", "name", "money", "result", "name", "money")
    filled = [at for at in range(len(kinds)) if any(line.cells[at].words for line in lines)]
    lines = [line._replace(cells=[line.cells[at] for at in filled]) for line in lines]
    about = (
        "Latest games" if scene.stage.open_ended else "Top boards" if scene.stage.last_round else words.sentence(title)
    )
    return scene.graphic("boards", Table([Column("", kinds[at]) for at in filled], lines), about=about, foot=foot)

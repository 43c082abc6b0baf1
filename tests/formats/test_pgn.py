import datetime

import pytest

from tests.formats.readings import clean, games, notices, problem_lines, reading


def pgn(white="Ada", black="Ben", result="1-0", moves="1. e4 e5", **tags):
    tags = {"Event": "Spring", "Round": "1", "White": white, "Black": black, "Result": result} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"


TWO = pgn() + pgn("Cleo", "Dev", "0-1")


@pytest.mark.parametrize(
    "text",
    [
        TWO,
        TWO.replace("\n", "\r\n"),
        TWO.replace("\n", "\n\n"),
        TWO.replace("\n", " "),
        TWO.replace("\n\n", "\n"),
        TWO.replace('"]', '" ]').replace("[", "  [ "),
        TWO.replace(' "', " “").replace('"]', "”]"),
        TWO.replace('[Round "1"]\n', '[Round "1.3"]\n[Round "1.3"]\n% a note\n[Site "broken]\n'),
        pgn().strip() + "\ufeff" + pgn("Cleo", "Dev", "0-1"),
        "Downloaded on Tuesday\n\n" + TWO + "Thanks for reading\n",
        TWO + TWO,
        TWO.replace('[Round "1"]', '[Round "1"] replayed'),
        TWO.replace("e5", 'e5 {as in\n[White "Zed"]\n0-1} (1... c5 $1 0-1) ; 1/2-1/2\n'),
        TWO.replace('[Result "1-0"]', '[Result "*"]'),
        TWO.replace("1. e4 e5 1-0", "").replace("1. e4 e5 0-1", ""),
    ],
)
def test_pgn_as_people_have_it(text):
    assert games(text) == [(1, "Ada", "Ben", "1-0"), (1, "Cleo", "Dev", "0-1")]


def test_tags():
    text = pgn('Ada \\"Ace\\"', WhiteElo="2510", BlackElo="?", TimeControl="180+0", Date="2024.03.05", WhiteTitle="gm")
    found = reading(text)
    game = found.results.games[0]
    assert (game.white, game.white_elo, game.black_elo, game.time_control) == ('Ada "Ace"', 2510, None, "180")
    assert (found.kind, found.title, found.date) == ("pgn", "Spring", datetime.date(2024, 3, 5))
    assert found.results.players[0].title == "GM"


def test_round_dash_is_no_round():
    assert games(pgn(Round="-"))[0][0] is None


def test_a_date_counts_only_where_it_belongs_to_the_time():
    assert clean(pgn(Date="2024.01.03", EndTime="14:00:48 PST")).games[0].end_time == 50_448
    assert clean(pgn(EndDate="2024.01.02", EndTime="16:04:36")).games[0].end_time == 1_704_211_476


def test_downloads_from_two_zones_share_one_clock():
    results = clean(pgn(EndTime="14:00:48 PST") + pgn("Cleo", "Dev", EndTime="22:00:49 GMT+0000"))
    assert [game.end_time for game in results.games] == [50_448, 50_449]


def test_no_moves_is_not_unknown_moves():
    assert [game.moves for game in clean(pgn() + pgn("Cleo", "Dev", moves="")).games] == ["1. e4 e5", ""]
    assert clean(pgn(moves="")).games[0].moves is None


def test_namesakes_with_different_fide_ids_are_two_players():
    text = pgn("Wang, Hao", WhiteFideId="11") + pgn(
        "Wang, Hao", "Wang, Hao", Round="2", WhiteFideId="22", BlackFideId="11"
    )
    assert games(text) == [(1, "Wang, Hao (11)", "Ben", "1-0"), (2, "Wang, Hao (22)", "Wang, Hao (11)", "1-0")]


def test_a_short_draw_played_twice_is_two_games():
    draw = pgn(result="1/2-1/2")
    assert len(games(draw + pgn("Ben", "Ada") + draw)) == 3


def test_a_game_with_clocks_given_twice_is_one():
    found = reading(pgn(Round="-", moves="1. e4 {[%clk 0:02:59.1]}") * 2)
    assert len(found.results.games) == 1
    assert "line 9" in notices(found)


@pytest.mark.parametrize(
    "bad",
    [
        pgn("?", "Dev"),
        pgn("Cleo", "Dev", "2-0"),
        pgn("Cleo", "Dev").replace("e5 1-0", "e5 0-1"),
        pgn("Cleo", "Dev").replace('[Round "1"]', '[Round "1]'),
        pgn("Cleo", "Dev") + "1. d4 d5 0-1\n",
        '[Event "Spring"]\n[White "Cleo"]\n[Bla',
    ],
)
def test_a_bad_game_is_listed_by_its_first_line(bad):
    assert problem_lines(pgn() + bad) == [9]


def test_a_download_cut_short_is_noticed():
    cut = pgn(moves="1. e4 {[%clk 0:02:59]}").partition("59]")[0]
    assert "cut short" in notices(reading(cut))
    assert len(games(cut + "\n" + pgn("Cleo", "Dev", moves="1. d4 {[%clk 0:02:58]}"))) == 2


@pytest.mark.parametrize(
    ("tag", "id"),
    [
        ('Link "https://www.chess.com/game/live/123"', "chess.com/game/live/123"),
        ('Link "https://www.chess.com/live/game/123?move=4"', "chess.com/game/live/123"),
        ('Site "https://lichess.org/a1B2c3D4"', "lichess.org/a1B2c3D4"),
        ('GameURL "https://lichess.org/broadcast/cup/round-1/r0undId1/a1B2c3D4"', "lichess.org/a1B2c3D4"),
        ('Site "https://lichess.org/broadcast/cup/round-1/r0undId1"', ""),
        ('Link "https://www.chess.com/tournament/live/cup-123"', ""),
    ],
)
def test_only_a_link_to_one_game_is_its_id(tag, id):
    assert clean(f'[White "Ada"]\n[Black "Ben"]\n[Result "1-0"]\n[{tag}]\n\n1-0\n').games[0].game_id == id

from engine import evaluate, load_rules, read_results
from engine.review.checks import check_games


def test_7_november_has_three_early_agreed_draws(real):
    """The site's own Termination tags, here in Russian, are the independent witness."""
    results = read_results(real / "titled-tuesday-2023" / "late-titled-tuesday-blitz-november-07-2023.pgn")
    findings = check_games(evaluate(load_rules("titled-tuesday"), results), "swiss")
    early = [each.game for each in findings if each.kind == "early draw"]
    assert len(early) == 3 and all("согласились" in game.termination for game in early)
    short = [game for game in results.games if game.result == "1/2-1/2" and "30..." not in game.moves]
    assert len([game for game in short if game not in early and "повтор" in game.termination]) == 4
    assert {each.kind for each in findings} == {"early draw", "no moves"}


def test_a_real_bracket_has_only_legal_moves(real):
    results = read_results(real / "brackets" / "cct-crunchlabs-division-1.pgn")
    findings = check_games(evaluate(load_rules("cct-event"), results), "division-1")
    assert not [each for each in findings if each.kind in ("illegal move", "position")]

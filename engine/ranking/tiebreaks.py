"""What each step of a ranking is called, and what it means. The stages hold the arithmetic."""

from __future__ import annotations

from typing import Literal, NamedTuple

GameTiebreak = Literal[
    "buchholz_cut1",
    "buchholz",
    "sonneborn_berger",
    "direct_encounter",
    "wins",
    "black_wins",
    "opponent_rating_cut1",
    "rating",
]
ArenaTiebreak = Literal["longest_streak", "wins", "losses"]
RushTiebreak = Literal["streak", "top_puzzle", "average_time"]
LeaderboardTiebreak = Literal["highest_scores", "events_played"]
TourTiebreak = Literal["head_to_head", "appearances", "average_points"]


class Wording(NamedTuple):
    column: str  # over a table's column
    name: str  # in a sentence
    meaning: str


WORDING = {
    "points": Wording("Pts", "points", "The player's total."),
    "buchholz_cut1": Wording("Cut 1", "Cut 1", "The opponents' scores added up, without the lowest."),
    "buchholz": Wording("Buchholz", "Buchholz", "All the opponents' scores added up."),
    "sonneborn_berger": Wording(
        "S-B", "Sonneborn-Berger", "The whole score of each opponent beaten, and half that of each one held to a draw."
    ),
    "direct_encounter": Wording("Direct", "direct encounter", "What the level players scored against each other."),
    "wins": Wording("Wins", "wins", "Games won, forfeits included."),
    "black_wins": Wording("With Black", "wins with Black", "Games won with the black pieces."),
    "opponent_rating_cut1": Wording(
        "Opp. rating", "opponents' rating", "The opponents' mean rating after the event, without the lowest."
    ),
    "rating": Wording("Rating", "rating", "The player's own rating after the event."),
    "longest_streak": Wording("Streak", "longest streak", "The most wins in a row."),
    "losses": Wording("Losses", "fewer losses", "Games lost; fewer is better."),
    "streak": Wording("Streak", "streak", "The most puzzles solved in a row in the best attempt."),
    "top_puzzle": Wording("Hardest", "hardest puzzle", "The rating of the hardest puzzle solved in the best attempt."),
    "average_time": Wording("Seconds", "time a puzzle", "Mean seconds a puzzle in the best attempt; less is better."),
    "highest_scores": Wording("Best", "highest scores", "The best score that counts, then the next best, and so on."),
    "events_played": Wording("Played", "events played", "Events in which the player completed enough rounds."),
    "head_to_head": Wording("Matches", "matches between them", "Matches won against each other, when two are level."),
    "appearances": Wording("Divisions", "appearances", "Times in the top division, then in the next, and so on."),
    "average_points": Wording("Average", "points an event", "Points divided by the events played."),
    "withdrawn": Wording("Status", "withdrawal", "Players who withdrew rank below all who did not."),
    "decision": Wording("Decision", "an official's decision", "An official settled a tie that no tiebreak could."),
    "published": Wording("Published", "the published order", "The order of the standings as they were published."),
    "round": Wording("Round", "the round", "Who qualified earlier, or went out later, ranks higher."),
    "playoff": Wording("Playoff", "the playoff", "Extra games between players level on points."),
}

"""The schema of a match: phases, each of which ends the match or hands it on."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .base import Model, TimeControl

MOST_GAMES = 100


class Games(Model):
    """A fixed number of games, which stops once one player has more than half the points."""

    kind: Literal["games"]
    games: int = Field(ge=1, le=MOST_GAMES)
    time_controls: tuple[TimeControl, ...] = ()  # each for an equal share of the games; else the stage's
    #: Who has White in turn, A being the higher seed. Without it, they alternate.
    colours: str = Field(default="", pattern="^[AB]*$")


class Segment(Model):
    minutes: int = Field(ge=1, le=600)
    time_control: TimeControl = ""


class Timed(Model):
    """Games until a timer runs out, in one segment or several."""

    kind: Literal["timed"]
    segments: tuple[Segment, ...] = Field(min_length=1)
    lead: int | None = Field(default=None, ge=1)  # the lead that wins when time is up; without it, any lead
    forfeit_from: int | None = Field(default=None, ge=0)  # the minute of the match from which a player may give it up


class Lead(Model):
    """Games until one player leads by so much. After `limit` games, any lead wins."""

    kind: Literal["lead"]
    lead: int = Field(default=2, ge=1)
    limit: int | None = Field(default=None, ge=1)


class FirstWin(Model):
    """Games until one is won."""

    kind: Literal["first_win"]


class Armageddon(Model):
    """One game that Black wins by drawing. The lower bid chooses colour and plays with that time."""

    kind: Literal["armageddon"]
    minutes: int = Field(ge=1, le=180)
    increment: int = Field(default=0, ge=0)


class Countback(Model):
    """Puzzle Battle: all puzzles solved, then single scores from the highest down."""

    kind: Literal["countback"]


Phase = Annotated[Games | Timed | Lead | FirstWin | Armageddon | Countback, Field(discriminator="kind")]


class MatchRules(Model):
    phases: tuple[Phase, ...] = Field(min_length=1)
    colour_choice: bool = False  # the higher seed chooses a colour for the first game
    fan_vote: bool = False  # Chess960: fans choose each position from two
    any_score: bool = False  # a stated score with a leader ends the match, however many games it stands for
    #: A `fixed` match ends where its phases say. The others count every game that the pair play in a row. With `any`
    #: length, the phases only say whether the last game has ended it. An `unknown` one goes on until it is seen to end.
    length: Literal["fixed", "any", "unknown"] = "fixed"

    @property
    def counts_every_game(self) -> bool:
        return self.length != "fixed"

    @model_validator(mode="after")
    def _ends(self) -> Self:
        last = self.phases[-1]
        if not (isinstance(last, Armageddon | FirstWin) or (isinstance(last, Lead) and last.limit is None)):
            raise ValueError("the last phase must find a winner: armageddon, first_win, or lead with no limit")
        if any(isinstance(phase, Timed) for phase in self.phases[1:]):
            raise ValueError("only the first phase can be timed")
        if self.counts_every_game and not all(isinstance(each, Games | FirstWin | Armageddon) for each in self.phases):
            raise ValueError("unless its length is fixed, a match can have only games, first_win and armageddon")
        return self

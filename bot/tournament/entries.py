"""Who takes part: signing up, withdrawing, coming back and being removed."""

from typing import Literal

from bot.table.names import distinct_name
from bot.tournament.lifecycle import require_open
from bot.tournament.model import MOST_PLAYERS, Entrant, Tournament
from bot.tournament.refusals import Declined


def takes_newcomers(tournament: Tournament) -> bool:
    """While they could still play half of the rounds."""
    return 2 * len(tournament.rounds) <= tournament.terms.rounds


def _require_room(tournament: Tournament) -> None:
    if sum(entrant.status != "removed" for entrant in tournament.entrants) >= MOST_PLAYERS:
        raise Declined("full", most=MOST_PLAYERS)


def require_place(tournament: Tournament, person: str) -> None:
    """That the person could enter."""
    require_open(tournament)
    if (number := tournament.number_of(person)) is None:
        if not takes_newcomers(tournament):
            raise Declined("past-halfway")
        _require_room(tournament)
    elif (status := tournament.entrants[number].status) in ("in", "removed"):
        raise Declined("entered-already" if status == "in" else "removed")
    elif len(tournament.rounds) == tournament.terms.rounds:
        raise Declined("last-round")


def enter(tournament: Tournament, person: str, name: str) -> Literal["entered", "late", "back"]:
    require_place(tournament, person)
    entrants = tournament.entrants
    if (number := tournament.number_of(person)) is not None:
        entrants[number].status = "in"
        return "back"
    entrants.append(Entrant(person, distinct_name(name, len(entrants), (each.name for each in entrants))))
    return "late" if tournament.rounds else "entered"


def withdraw(tournament: Tournament, person: str) -> None:
    """A game that is under way still counts."""
    require_open(tournament)
    if (number := tournament.number_of(person)) is None or tournament.entrants[number].status != "in":
        raise Declined("not-entered")
    if tournament.rounds:
        tournament.entrants[number].status = "withdrawn"
    else:
        del tournament.entrants[number]


def remove(tournament: Tournament, number: int) -> None:
    require_open(tournament)
    tournament.entrants[number].status = "removed"


def depart(tournament: Tournament, person: str) -> None:
    """They are no longer in the chat. Once it has begun, only the organiser can let them back in."""
    if tournament.ended or (number := tournament.number_of(person)) is None:
        return
    if tournament.rounds:
        remove(tournament, number)
    elif tournament.entrants[number].status == "in":
        withdraw(tournament, person)


def readmit(tournament: Tournament, number: int) -> None:
    require_open(tournament)
    if tournament.entrants[number].status == "removed":
        _require_room(tournament)
        tournament.entrants[number].status = "in"


def erase(tournament: Tournament, person: str) -> None:
    """Leaves an anonymous row, since the others' points rest on its games."""
    if tournament.organiser == person:
        tournament.organiser = tournament.organiser_name = ""
    if (number := tournament.number_of(person)) is None:
        return
    if tournament.rounds:
        removed = tournament.entrants[number].status == "removed"
        tournament.entrants[number] = Entrant("", f"#{number + 1}", "removed" if removed else "withdrawn")
    else:
        del tournament.entrants[number]

"""The commands that only a private table has."""

from cribbage.errors import Illegal, Unreadable
from cribbage.net import messages
from cribbage.net.remote_table import RemoteTable
from cribbage.ui.asking.prompts import Command


def for_table(table: RemoteTable, in_lobby: bool) -> list[Command]:
    def seat_named(words: str, usage: str) -> int:
        assert table.lobby
        for seat, chair in enumerate(table.lobby.chairs):
            if words and words.casefold() in (str(seat + 1), (chair.name or "").casefold()):
                return seat
        raise Unreadable(f"Say which seat, by its name or number: {usage}.")

    def say(words: str) -> None:
        if not words:
            raise Unreadable("Put your words after it: say good luck.")
        table.send(messages.Say(words))

    def stand_in(words: str) -> None:
        assert table.lobby
        away = [seat for seat, chair in enumerate(table.lobby.chairs) if chair.may_stand_in]
        if not (words or away):
            raise Illegal("A computer can stand in once a player has been away a minute.")
        for seat in [seat_named(words, "computer 2")] if words else away:
            table.send(messages.StandIn(seat))

    def sit(words: str) -> None:
        table.send(messages.Sit(seat_named(words, "sit 3")))

    def remove(words: str) -> None:
        table.send(messages.Remove(seat_named(words, "remove 2")))

    def start(_words: str) -> None:
        table.send(messages.Start())

    is_host = table.ticket.role == "host"
    offered = [
        (True, Command("say", "talk to the table: `say good luck`", say, True)),
        (in_lobby, Command("sit", "move to an open seat: `sit 3`", sit, True)),
        (in_lobby and is_host, Command("start", "start with computers in the open seats", start)),
        (is_host, Command("remove", "send someone away: `remove 2`", remove, True)),
        (not in_lobby, Command("computer", "let one play for an absent player", stand_in, True)),
    ]
    return [command for applies, command in offered if applies]

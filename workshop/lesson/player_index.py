"""A lesson's players by table and by device, so that a move costs no more in a full room."""

from collections import defaultdict
from collections.abc import Iterable

from workshop.ids import TableNumber
from workshop.model.lesson import Player


class PlayerIndex:
    """The players by table and by device, as they were when the index was made."""

    def __init__(self, players: Iterable[Player]) -> None:
        self.at_table: dict[TableNumber | None, list[Player]] = defaultdict(list)
        self.on_device: dict[str | None, list[Player]] = defaultdict(list)
        self.tables_with_bots: set[TableNumber | None] = set()  # a stand-in counts
        for player in players:
            self.at_table[player.table].append(player)
            self.on_device[player.device].append(player)
            if player.automatic:
                self.tables_with_bots.add(player.table)

"""A league whose every file has been read and found sound."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from fightcard.beacon.chain import Chain
from fightcard.beacon.envelope import Envelope
from fightcard.core.faults import Fault, Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import first_few, folded, listing
from fightcard.core.times import NEVER
from fightcard.core.vocabulary import Vocabulary
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.hand_ins import BALLOTS, ORDERS, POLLS, PURCHASES, Ballot, InputFile, Poll, Purchase
from fightcard.league.pairs import PairsRecord
from fightcard.league.paths import FileKind, Place
from fightcard.league.progress import Progress
from fightcard.league.rulings import Arrival, BuildKeys, Mend, Ruling
from fightcard.league.settings import Settings
from fightcard.league.words import agreed, texts_in
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.orders import Orders

Value = TypeVar("Value")
_LOGIN_LENGTH = 39


@dataclass(frozen=True, slots=True)
class Filed(Generic[Value]):
    """A value, and the file that it came from."""

    value: Value
    document: Document


def told_apart(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """Add their ids to the names of fighters who share a name."""
    uses = Counter(folded(entry.name) for entry in entries.values())
    return {
        fighter: entry.model_copy(update={"name": f"{entry.name} ({fighter})"})
        if uses[folded(entry.name)] > 1
        else entry
        for fighter, entry in entries.items()
    }


@dataclass
class Tournament:
    id: str
    folder: str
    config: Config
    document: Document
    chain: Chain
    timezone: str
    roster: dict[str, Filed[Entry]] = field(default_factory=dict)
    # These are on the roster but not in the draw. A ruling may have brought some in since.
    left_out: frozenset[str] = frozenset()
    # Rulings are in the file's order. A ruling's number is its position here, from 1.
    rulings: tuple[Ruling, ...] = ()
    rulings_document: Document | None = None
    # A live tournament has this once the host has started it.
    progress: Progress | None = None
    # This holds what was handed in, by kind of file. Read it with `filed`.
    inputs: dict[FileKind, dict[MatchId, dict[str, Filed[Any]]]] = field(default_factory=dict)
    # These are the orders for later turns: by match, by turn from 2, and then by fighter.
    later_orders: dict[MatchId, dict[int, dict[str, Filed[Orders | Envelope]]]] = field(default_factory=dict)
    # The pipeline wrote these records. They are compared with a replay, and never believed.
    stored_draw: Document | None = None
    stored_results: dict[MatchId, Document] = field(default_factory=dict)
    # These record the turns after which a fight went on, by match and by turn.
    stored_turns: dict[MatchId, dict[int, Document]] = field(default_factory=dict)
    # These are by matchday. They stand in for the library, except when `verify` pairs again.
    stored_pairs: dict[int, Filed[PairsRecord]] = field(default_factory=dict)

    @cached_property
    def game(self) -> Rulebook:
        return self.config.game_played

    @cached_property
    def words(self) -> Vocabulary:
        """Return what puts our text about this tournament into its own words."""
        handed_in = (filed for kind in self.inputs.values() for match in kind.values() for filed in match.values())
        files = (filed.value for filed in chain(self.roster.values(), handed_in))
        return Vocabulary(self.config.words.swaps).keeping(texts_in(chain([self.config], self.rulings, files)))

    def filed(self, file: InputFile[Value]) -> dict[MatchId, dict[str, Filed[Value]]]:
        """Return the files of one kind by match, and then by fighter or login. A host's file has an empty name."""
        return self.inputs.get(file.kind, {})

    def file_of(self, file: InputFile[Value], match: MatchId, name: str = "") -> Filed[Value] | None:
        return self.filed(file).get(match, {}).get(name)

    def has_settings_of(self, other: Tournament) -> bool:
        return (self.document.data, self.timezone) == (other.document.data, other.timezone)

    def take_over(self, earlier: Tournament, place: Place, path: str, data: bytes) -> bool:
        """Take a match's input or result from an earlier loading if its file is unchanged, and tell whether it was."""
        if place.match is None or place.turn > 1:
            return False
        filed = earlier.inputs.get(place.kind, {}).get(place.match, {}).get(place.name)
        result = earlier.stored_results.get(place.match) if place.kind is FileKind.RESULT else None
        document = filed.document if filed else result
        if document is None or (document.path, document.data) != (path, data):
            return False
        if filed:
            self.inputs.setdefault(place.kind, {}).setdefault(place.match, {})[place.name] = filed
        else:
            self.stored_results[place.match] = document
        return True

    def path_of(self, file: InputFile[Value], match: MatchId, name: str = "") -> str:
        """Return a file's path, spelled as the league spells it if the file exists."""
        filed = self.file_of(file, match, name)
        return filed.document.path if filed else self.path(file.kind, match, name)

    @property
    def is_drawn(self) -> bool:
        """Tell whether the draw is on record, which closes the roster whatever the time."""
        return bool(self.stored_draw or self.stored_results or self.progress)

    @property
    def is_open(self) -> bool:
        return self.config.is_open

    @property
    def began(self) -> datetime:
        """Return when sign-ups close or closed, by which tournaments are put in order. It may be NEVER."""
        return self.progress.started if self.progress else self.config.signups_close

    @property
    def orders(self) -> dict[MatchId, dict[str, Filed[Orders | Envelope]]]:
        return self.filed(ORDERS)

    @property
    def ballots(self) -> dict[MatchId, dict[str, Filed[Ballot]]]:
        return self.filed(BALLOTS)

    @property
    def purchases(self) -> dict[MatchId, dict[str, Filed[Purchase]]]:
        return self.filed(PURCHASES)

    @cached_property
    def polls(self) -> dict[MatchId, Filed[Poll]]:
        return {match: filed[""] for match, filed in self.filed(POLLS).items()}

    def orders_for(self, match: MatchId, turn: int) -> dict[str, Filed[Orders | Envelope]]:
        return self.orders.get(match, {}) if turn == 1 else self.later_orders.get(match, {}).get(turn, {})

    def record_of(self, match: MatchId, turn: int) -> Document | None:
        """Return the first stored record that includes this turn. Each record repeats all the turns before it."""
        later = (record for number, record in sorted(self.stored_turns.get(match, {}).items()) if number >= turn)
        return next(later, self.stored_results.get(match))

    def number_of(self, ruling: Ruling) -> int:
        return self._ruling_numbers[id(ruling)]

    @cached_property
    def _ruling_numbers(self) -> dict[int, int]:
        return {id(ruling): number for number, ruling in enumerate(self.rulings, 1)}

    @property
    def rulings_by_date(self) -> list[Ruling]:
        """Return the rulings in the order in which they are applied."""
        return sorted(self.rulings, key=lambda ruling: NEVER if self.config.is_live else ruling.date)

    def ruling_fault(self, ruling: Ruling, problem: Problem) -> Fault:
        assert self.rulings_document
        return self.rulings_document.fault_of(problem.under("rulings", self.number_of(ruling) - 1))

    @property
    def drawn_fighters(self) -> set[str]:
        """Return the fighters of the stored draw, allowing for a file that has been mangled."""
        fighters = self.stored_draw.table.get("fighters") if self.stored_draw else None
        return set(map(str, fighters)) if isinstance(fighters, list) else set()

    @property
    def brought_in(self) -> set[str]:
        """Return the reserves whom a ruling names, even one that was revoked."""
        return {ruling.fighter for ruling in self.rulings if isinstance(ruling, Arrival)}

    def find_reserves(self) -> None:
        """Work out who is a reserve, from the stored draw or else from the roster files and the rulings."""
        if self.is_open:
            return
        marked = frozenset(fighter for fighter, filed in self.roster.items() if filed.value.reserve)
        drawn = self.roster.keys() & self.drawn_fighters
        self.left_out = marked | (self.roster.keys() - drawn if len(drawn) > 1 else self.brought_in)

    def seed_rank(self, fighter: str) -> int:
        """Say how the host's seeding orders a fighter, the lowest first. Lots order those who are equal."""
        if self.config.is_seeded_by_rating:
            return -(self.roster[fighter].value.rating or 0)
        return self._seed_ranks.get(fighter, 0)

    @cached_property
    def _seed_ranks(self) -> dict[str, int]:
        return {fighter: -place for place, fighter in enumerate(reversed(self.config.top_seeds), 1)}

    def with_build(self, keys: BuildKeys) -> Entry:
        """Return a nameless fighter with this build, or raise Problems."""
        return self.game.entry_model.parse({**keys, "name": "-"})

    def drawn_builds(self) -> dict[str, Build]:
        """Return each build as it was at the draw. `rule mend` changes the roster file, and never the draw."""
        builds = {fighter: filed.value.build for fighter, filed in self.roster.items()}
        mends = (ruling for ruling in reversed(self.rulings_by_date) if isinstance(ruling, Mend))
        return builds | {mend.fighter: self.with_build(mend.was).build for mend in mends}

    @property
    def schedule_zone(self) -> str:
        """Return the zone of its files' times and of its days and weeks. `timezone` is the league's, for display."""
        return self.config.timezone or self.timezone

    def entry(self, fighter: str) -> Entry:
        """Return a fighter's entry as it is shown. What the file itself says is in `roster`."""
        return self._shown[fighter]

    @cached_property
    def _shown(self) -> dict[str, Entry]:
        return told_apart({fighter: filed.value for fighter, filed in self.roster.items()})

    def path(self, kind: FileKind, match: MatchId | None = None, name: str = "", turn: int = 1) -> str:
        return Place(kind, self.id, match, name, turn).path(self.folder)

    def voters_of(self, fighter: str) -> tuple[str, ...]:
        """Return the names on a fighter's ballots: their logins, or else their id if that can serve as one."""
        is_free = len(fighter) <= _LOGIN_LENGTH and fighter not in self.logins
        return self.roster[fighter].value.logins or (fighter if is_free else f"{fighter[: _LOGIN_LENGTH - 4]}__pm",)

    def voter(self, fighter: str) -> str:
        """Return the name on the ballots that a host files for a fighter."""
        return self.voters_of(fighter)[0]

    def voters_in(self, fighters: Iterable[str | None]) -> set[str]:
        """Return the voters who own these fighters.

        They have no vote in such a match, whatever other fighters they own.
        """
        return {voter for fighter in fighters if fighter in self.roster for voter in self.voters_of(fighter)}

    @cached_property
    def logins(self) -> set[str]:
        """Return the accounts on the roster, and the `voters`."""
        return {*self.config.voters, *(login for filed in self.roster.values() for login in filed.value.logins)}


@dataclass
class League:
    settings: Settings
    # This holds GitHub's numeric id for each login.
    accounts: dict[str, int]
    # A tournament comes after the one that it follows.
    tournaments: dict[str, Tournament]
    # These are the stored beacon rounds, by beacon and number. Each has been checked against its beacon's key.
    rounds: dict[tuple[str, int], bytes]

    @cached_property
    def words(self) -> Vocabulary:
        """Return the words of the pages that no one tournament owns.

        A game played elsewhere that chose none, such as imported history, has no say.
        """
        every = self.tournaments.values()
        swaps = agreed([one.words.swaps for one in every if one.words.swaps or not one.game.is_played_elsewhere])
        silent = ([one.config, *(filed.value for filed in one.roster.values())] for one in every if not one.words.swaps)
        kept = (text for one in every for text in one.words.kept)
        return Vocabulary(swaps).keeping(chain(kept, texts_in(chain([self.settings], silent))))


def game_title(tournaments: Iterable[Tournament]) -> str:
    """Name one game for all of these tournaments, each of which may have its own `game_name`."""
    configs = [tournament.config for tournament in tournaments]
    names = sorted({config.game_name for config in configs if config.game_name})
    return listing(first_few(names, 3)) or configs[0].game_played.title

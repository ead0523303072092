"""Filing what came in private messages: any number, of any kind, and all or none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated

from fightcard.actions.arguments import Pasted, Upload
from fightcard.actions.entries import Roster
from fightcard.actions.finding import find_fighter, pick_match
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.actions.slot import (
    OrdersPlace,
    filed_paths,
    next_match,
    next_turn,
    state_for_filing,
    without_broken_hand_ins,
)
from fightcard.beacon.envelope import Envelope, armour
from fightcard.core import limits
from fightcard.core.described import About, in_no_form
from fightcard.core.faults import Fault, Faults, Problem, WrongCall
from fightcard.core.remedies import Call, Way
from fightcard.core.text import plural, shorten
from fightcard.core.times import display, is_never
from fightcard.core.values import IdOf, Instant, Parsed, Whole, Words
from fightcard.gate.review import Gate
from fightcard.gate.submission import Author, Submission
from fightcard.league.document import Document
from fightcard.league.drafts import Address, Draft
from fightcard.league.hand_ins import DELIVERIES, INPUT_FILES, describe_place
from fightcard.league.messages import Message, split_messages
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place
from fightcard.league.writing import sealed_bytes, to_toml
from fightcard.referee.match import Window
from fightcard.referee.tournament_state import TournamentState

_LONG_AGO = datetime(limits.FIRST_YEAR, 1, 1, tzinfo=UTC)
_UNSAID = "For a message that does not say."

Turn = Annotated[
    int | None,
    Whole(1, limits.TURNS),
    About(
        "Turn", "In a duel round by round. Default: the next.", metavar="N", applies=lambda config: config.schedule.turn
    ),
]


@dataclass(frozen=True)
class Options:
    open_: Annotated[bool, About("Open", "File open orders as they are, for anyone to read.", applies=in_no_form)] = (
        False
    )
    replace: Annotated[bool, "Replace what is already filed."] = False
    received: Annotated[
        datetime | None,
        Instant("past"),
        About("When they came", "Say so if they came in time and you are late. The site shows it as your word."),
    ] = None
    via: Annotated[str, Words(200), About("Where they came", "Such as a forum message.", metavar="WHERE")] = ""


@dataclass(eq=False)
class _Item:
    """A message that has been read. `data` is None if the league has it already."""

    message: Message
    state: TournamentState
    place: Place
    path: str
    # These lines tell the host about the message.
    lines: list[str]
    # The value tells a message that came twice from two that differ.
    value: object = None
    data: bytes | None = None

    @property
    def window(self) -> Window | None:
        """Return the window in which this item is due, if it decides a match."""
        place = self.place
        match = self.state.match(place.match) if place.match and INPUT_FILES[place.kind].decides_match else None
        return next((window for window in match.windows if window.turn == place.turn), None) if match else None


@offered(
    Offer(
        "File private messages",
        "tournament",
        lambda state: not state.finished,
        help="Paste what players have copied from this site for you.",
        omits=["match"],
        folds=["turn", "replace", "received", "via"],
    ),
    Offer(
        "File a message with orders",
        "match",
        lambda state, match: state.tournament.game.orders and match.contestants and not match.is_decided,
        folds=["turn", "replace"],
    ),
)
def hand_in(
    context: Context,
    messages: Annotated[
        Sequence[Upload], Pasted(limits.HOST_FILE_BYTES), About("Messages", "One or more messages, as they came.")
    ],
    *,
    # These are looked up here, since a fault in the file that is to be replaced must be no obstacle.
    tournament: Annotated[str, Parsed(str, IdOf("tournament")), About("Tournament", _UNSAID)] = "",
    match: Annotated[str, Parsed(str, IdOf("match")), About("Match", "Default: the fighter's next.")] = "",
    fighter: Annotated[str, Parsed(str, IdOf("fighter")), About("Fighter", _UNSAID)] = "",
    turn: Turn = None,
    options: Options,
) -> Plan:
    if options.received and options.received > context.now:
        raise WrongCall("a message cannot have come in the future", field="received")
    if options.via and not options.received:
        raise WrongCall("say when they came too, in `received`", field="via")
    inbox, faults = _Inbox(context, Address.of(tournament, match, fighter, turn), options), list[Fault]()
    found = [message for upload in messages for message in split_messages(*upload)]
    if len(found) > limits.MESSAGES:
        raise Problem(f"{len(found):,} messages are more than the {limits.MESSAGES:,} allowed", "file them in parts")
    for message in found:
        try:
            inbox.read(message)
        except Problem as problem:
            faults.append(message.moved(problem.fault()))
        except Faults as error:
            faults += (one if one.path else message.moved(one) for one in error.faults)
    if faults:
        raise Faults(faults)
    return inbox.plan()


class _Inbox:
    def __init__(self, context: Context, named: Address, options: Options) -> None:
        self.context, self.named, self.options = context, named, options
        self.readable = without_broken_hand_ins(context)
        self.paths = filed_paths(context.snapshot)
        self.items: dict[Place, _Item] = {}
        self.rosters: dict[str, Roster] = {}
        self.warnings: list[str] = []

    def read(self, message: Message) -> None:
        """Add one message to the items, or raise Problem or Faults."""
        if ("BEGIN AGE" in message.text) != ("END AGE" in message.text):
            raise Problem("this sealed message is incomplete: it was cut off", "ask its sender to copy all of it again")
        if not (message.place or message.file) and (states := self._reported()):
            way = Way("to enter a score", Call("result").taking(tournament=states[0].id), "FIGHTER=SCORE FIGHTER=SCORE")
            raise Problem(
                "this is no message that the site made", "if it tells a score, enter that on its match", ways=(way,)
            )
        may_be_orders = message.place is None or message.place.kind is FileKind.ORDERS
        with message.as_text():
            draft = Draft.read(message.source, message.text.encode()) if may_be_orders else None
        state, place = self._place(message, draft)
        path = self.paths.get(place) or place.path(state.tournament.folder)
        item = _Item(message, state, place, path, [describe_place(place)])
        if draft and place.kind is FileKind.ORDERS:
            self._read_orders(item, draft)
        else:
            self._read_file(item)
        if (first := self.items.setdefault(place, item)).value != item.value:
            where = f"{first.message.source}:{first.message.line}"
            raise Problem(f"the message at {where} is for this file too, and differs", "keep the one that counts")
        if item.data and path in self.context.snapshot.files and not self.options.replace:
            ways = (Way.again("to file this in its place", replace=True),)
            raise Problem(f"{path} is already filed, and differs", "", ways=ways)

    def _reported(self) -> list[TournamentState]:
        """Return the tournaments that a bare message could be for, if all of them are played elsewhere."""
        states = self.context.readable_state.states.values()
        meant = [one for one in states if one.id == self.named.tournament] or [
            one for one in states if not one.finished
        ]
        return meant if all(one.tournament.game.is_played_elsewhere for one in meant) else []

    def _place(self, message: Message, draft: Draft | None) -> tuple[TournamentState, Place]:
        """Work out where a message goes. The host, its first line and its own keys may each say, and must agree."""
        said = message.place
        claims = [self.named, Address.of(said.owner, said.match, said.name, said.turn) if said else Address()]
        claims += [draft.address] if draft else []
        name = next((claim.tournament for claim in claims if claim.tournament), None)
        if name is None or not any(claim.fighter for claim in claims):
            remedy = "give it with its first line, `# content/…`; or name its tournament and its fighter"
            raise Problem("this does not say whose it is, or what for", remedy)
        state = state_for_filing(self.readable, name)
        kind, address = said.kind if said else _kind_of(state, message), Address()
        for claim in claims:
            if claim.fighter and (claim is self.named or not said) and claim.tournament in ("", state.id):
                fighter = find_fighter(state, claim.fighter) if kind is not FileKind.ROSTER else claim.fighter
                claim = claim._replace(fighter=state.tournament.voter(fighter) if kind is FileKind.BALLOT else fighter)
            if clash := claim.clash(address):
                words = "this message says that their {} is {}, and not {}".format(*clash)
                raise Problem(words, "see that it is the right message, or ask its sender")
            address = address.filled_from(claim)
        if said:
            return state, said
        if not address.match and kind in (FileKind.BALLOT, FileKind.PURCHASE):
            raise Problem("this does not say which match it is for", "name the match after the tournament")
        envelope = draft.envelope if draft else None
        match = pick_match(state, address.match) if address.match else next_match(state, address.fighter, envelope)
        turn = int(address.turn or next_turn(state, match, envelope)) if kind is FileKind.ORDERS else 1
        return state, Place(kind, state.id, match.id, address.fighter, turn)

    def _read_orders(self, item: _Item, draft: Draft) -> None:
        state, game = item.state, item.state.tournament.game
        old = self.context.snapshot.files.get(item.path)
        if draft.envelope and old == sealed_bytes(armour(draft.envelope)):
            item.value = old
            return
        slot = OrdersPlace.find(state, pick_match(state, str(item.place.match)), item.place.name, item.place.turn)
        with item.message.as_text():
            orders = slot.read(draft)
        if isinstance(orders, Envelope):
            item.value = data = sealed_bytes(armour(orders))
            item.lines.append("They came sealed, so what they hold is checked only at the reveal.")
            self.warnings += (f"{slot}: {doubt}" for doubt in slot.doubts(orders))
        else:
            item.value = data = to_toml(game.orders_format.as_file(orders)).encode()
            item.lines += ["They were read as:", *slot.described(orders)]
            if self.options.open_ or state.now >= slot.window.reveal:
                item.lines.append("They are open: anyone can read them once they are pushed.")
            else:
                data = slot.seal(orders)
                item.lines.append(f"They have been sealed for filing. {slot.secrecy()}")
        item.data = None if data == old else data

    def _read_file(self, item: _Item) -> None:
        state, message = item.state, item.message
        if not (data := message.file):
            raise Problem("this message has an address, and no file under it", "ask its sender to copy it again")
        try:
            document = Document.read(item.path, data, limits.PLAYER_FILE_BYTES)
            entry = document.model(state.tournament.game.entry_model) if item.place.match is None else None
        except Faults as error:
            raise Faults(message.moved(fault) for fault in error.faults) from None
        item.value = document.table
        if entry:
            if state.id not in self.rosters:
                self.rosters[state.id] = Roster(self.readable.readable_state, state, "change the id in its first line")
            filing = self.rosters[state.id].file(item.place.name, entry, self.options.replace, is_whole=True)
            item.data = filing.data
            item.lines.append(f"{filing.summary}.")
            return
        item.data = data
        item.lines.append(shorten(" ".join(document.text.split()), 300))
        with suppress(Faults, KeyError):
            if Document.read(item.path, self.context.snapshot.files[item.path]).table == document.table:
                item.data = None

    def plan(self) -> Plan:
        """Return the plan that files every message, or raise Faults."""
        items = list(self.items.values())
        new = {item.path: item for item in items if item.data}
        files = {path: item.data for path, item in new.items() if item.data}
        notes = self._deliveries(items)
        try:
            self._pass_the_gate(list(new.values()))
            after = self.context.state_with(files | notes)
        except Faults as error:
            raise Faults(_told(fault, new.get(fault.path)) for fault in error.faults) from None

        preview = ["\n  ".join(item.lines) if item.data else f"{item.lines[0]} (already filed)" for item in items]
        if len(items) > 1:
            preview.append(f"That is {plural(len(items), 'message')}, of which {len(new):,} new.")
        reveals = (one.window.reveal for one in new.values() if one.window and not is_never(one.window.reveal))
        if ahead := [reveal for reveal in reveals if self.context.now < reveal]:
            preview.append(
                f"It is in time if it is published before {display(min(ahead), self.context.league.settings.timezone)}."
            )
        old = self.context.snapshot.files
        replaced = {
            f"{item.place.owner}/{item.place.inner_path.removesuffix('.toml')}": old[path]
            for path, item in new.items()
            if path in old
        }
        # A report that agrees stands at once, so its result is written with it.
        for name in {item.state.id for item in new.values() if item.state.tournament.config.scores_stand_at_once}:
            notes |= after.new_files(name)
        return Plan(files | notes, preview, [*self.warnings, *self._lateness(new.values())], replaced=replaced)

    def _pass_the_gate(self, items: list[_Item]) -> None:
        """Judge the items.

        Sign-ups and orders have rules of their own for a host. The rest obey a player's, but may be filed late.
        """
        own = [item for item in items if item.place.kind in (FileKind.ROSTER, FileKind.ORDERS)]
        judged = [item for item in items if item not in own]
        if not judged:
            return
        gate = Gate(self.readable.snapshot.changed({item.path: item.data for item in own}), self.context.now)
        for decides_match, moment in ((True, _LONG_AGO), (False, self.options.received or self.context.now)):
            files = {one.path: one.data for one in judged if INPUT_FILES[one.place.kind].decides_match is decides_match}
            review = gate.judge(Submission(Author("", is_host=True), files, moment))
            early = (replace(one, remedy="file it once the league's next run has settled that") for one in review.early)
            if faults := [*review.faults, *early, *review.league_faults]:
                raise Faults(faults)

    def _deliveries(self, items: list[_Item]) -> dict[str, bytes]:
        """Add the host's word on when these items came to what is on record for each match."""
        received, tables = self.options.received, dict[str, list[dict[str, object]]]()
        for item in items:
            tournament, match, window = item.state.tournament, item.place.match, item.window
            if not (received and match and window):
                continue
            if received > window.closes:
                message = f"hand-ins for {match} had closed by then, at {display(window.closes, tournament.timezone)}"
                raise Faults([item.message.fault(message, "postpone the match, or do not say when it came")])
            filed, path = tournament.file_of(DELIVERIES, match), tournament.path_of(DELIVERIES, match)
            listed = tables.setdefault(path, [one.model_dump() for one in filed.value.messages] if filed else [])
            via = self.options.via or "a private message"
            note = {"file": item.place.inner_path, "received": received, "via": via}
            listed += [note] * (note not in listed)
            item.lines[0] += f", which by your word came by {display(received, tournament.timezone)}"
        files = {path: to_toml({"messages": listed}).encode() for path, listed in tables.items()}
        return {path: data for path, data in files.items() if data != self.context.snapshot.files.get(path)}

    def _lateness(self, items: Iterable[_Item]) -> Iterator[str]:
        """Warn of items that are filed after their reveal."""
        for item in items:
            if item.window is None or self.context.now < item.window.reveal:
                continue
            reveal = display(item.window.reveal, self.context.league.settings.timezone)
            late = f"{describe_place(item.place)}: the reveal was at {reveal}, so the audit will report"
            if item.path in self.context.snapshot.files:
                yield f"{late} that this changed after it."
            elif not self.options.received:
                remedy = "file it again and say when it was `received`, and the site shows that as your word"
                yield f"{late} that this arrived late. If it came in time, {remedy}."


def _kind_of(state: TournamentState, message: Message) -> FileKind:
    """Return the kind of a message with no address: the one that it can be read as, or else what its fighters are
    asked for.
    """
    tournament, kinds = state.tournament, []
    for kind, file in INPUT_FILES.items():
        if kind in PLAYERS_KINDS and not tournament.game.orders:
            with suppress(Problem, Faults):
                file.check_wanted(tournament.config)
                file.read(Document.read("", message.file), tournament.config, tournament.schedule_zone)
                kinds.append(kind)
    usual = FileKind.REPORT if tournament.game.is_played_elsewhere else FileKind.ORDERS
    return kinds[0] if len(kinds) == 1 else usual


def _told(fault: Fault, item: _Item | None) -> Fault:
    """Report a fault in a new file against the message that it came from, since the file is never written."""
    if item is None:
        return fault
    if item.place.kind is FileKind.ORDERS:
        return item.message.fault(fault.message, f"ask {item.place.name} to {fault.remedy}")
    return item.message.moved(fault)

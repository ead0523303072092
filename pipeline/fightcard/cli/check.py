from fightcard.cli import console
from fightcard.cli.options import Directory, Now
from fightcard.core.faults import Faults
from fightcard.core.text import plural


def command(directory: Directory = None, now: Now = None) -> None:
    """List every fault in the league's files. Offline, and writes nothing."""
    from fightcard.adapters.settle import Mode
    from fightcard.cli.pipeline import post_faults, tell_notices
    from fightcard.cli.session import open_session

    session = open_session(directory, now)
    faults = post_faults(session.root, session.league, session.now)
    try:
        league_state = session.verified_state(Mode.RESOLVE)
    except Faults as error:
        raise Faults([*error.faults, *faults]) from None
    if faults:
        raise Faults(faults)
    tell_notices(session, league_state)
    console.say(f"No faults in {plural(len(league_state.states), 'tournament')}.")

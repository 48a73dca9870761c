"""Every action that can be sent to a table of a given game."""

from functools import cache

from stateroom.engine import Action, Game
from stateroom.engine.library import actions_of
from stateroom.tables.actions import admission, lobby, mishaps, moderating, people, talk, timing
from stateroom.tables.state.real_dice import EnterDice

# Joining and new links are left out: their tokens must come from the server.
TABLE_ACTIONS: tuple[type[Action], ...] = (
    EnterDice,
    moderating.PauseTable,
    moderating.Rewind,
    moderating.AnswerFor,
    moderating.OpenDebrief,
    moderating.ConfigureTable,
    mishaps.DismissFault,
    timing.ExtendClock,
    timing.HoldClock,
    timing.SetSchedule,
    talk.Say,
    talk.Post,
    talk.Announce,
    talk.HideMessage,
    talk.MuteMember,
    admission.Admit,
    admission.TurnAway,
    people.RenameMember,
    people.NameSeat,
    people.MoveMember,
    people.RemoveMember,
    people.HandToBot,
    people.AddBot,
    people.DismissDeputy,
    people.LockTable,
    lobby.AddSeat,
    lobby.DropSeat,
    lobby.EditSeat,
    lobby.SetOrder,
    lobby.DrawOrder,
)


@cache
def vocabulary(game: type[Game]) -> dict[str, type[Action]]:
    return actions_of(game) | {action.do(): action for action in TABLE_ACTIONS}

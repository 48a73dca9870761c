"""Publishing a dispatch, and saying who has an address. The server makes these actions, not a client."""

from stateroom.engine import N_, _
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.mail.letters import Letter
from stateroom.tables.state.events import Published

DISPATCH = "dispatch"


class Publish(TableAction):
    label = N_("Publish")
    round: int
    text: str
    private: dict[str, str]
    """Each seat's own part."""

    def apply(self, draft: Draft) -> None:
        room = draft.room
        room.published = sorted({*room.published, self.round})
        draft.attachments[DISPATCH, str(self.round)] = self.text.encode()
        draft.scene.tell(Published(self.round))
        for reader in room.notified:
            own = self.private.get(draft.game.seat_of(reader) or "", "")
            draft.letters.append(Letter(reader, f"{self.text}\n{own}", f"/news?round={self.round}"))


class SetNotified(TableAction):
    """The address itself is kept out of the log."""

    label = N_("Set an address")
    reader: str
    notified: bool

    def apply(self, draft: Draft) -> None:
        room = draft.room
        room.notified = [reader for reader in room.notified if reader != self.reader]
        if self.notified:
            room.notified.append(self.reader)
            draft.letters.append(Letter(self.reader, _("News of this table will be sent here.")))

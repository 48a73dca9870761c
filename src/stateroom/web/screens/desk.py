"""The moderator's screen."""

from typing import NamedTuple

from markupsafe import Markup

from stateroom.engine import MODERATOR, _
from stateroom.engine.view import by_owner
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.replies import acting_for
from stateroom.web.screens.painting import Painter
from stateroom.web.screens.parts import Parts
from stateroom.web.site import Site


class NextStep(NamedTuple):
    """The moderator's way to move play on."""

    offer: OpenOffer
    caption: str


def desk(painter: Painter, site: Site, is_owner: bool, owns_server: bool) -> Parts:
    now, room, look, part = painter.now, painter.now.room, painter.look, painter.part
    offers, here, seats = _offers(painter), painter.table.presence.here(), now.game.seats
    adjustable = now.game.adjustable()
    return {
        **painter.public,
        **painter.talk(MODERATOR, None),
        **painter.panels(look.desk_panels, now.view(MODERATOR), offers),
        "desk": part(
            "desk",
            offers=_duties(painter),
            step=next_step(painter),
            needs_her=bool(now.moderators_queue or now.stuck_bots),
            here=here,
            seats=seats,
            waiting=now.waiting_for,
            wanted=room.pending and room.pending.wanted,
            clock=room.clock,
        ),
        "by-post": part(
            "by_post",
            unpublished=now.dispatch_due and now.game.round_name(now.dispatch_due),
            unreached=[reader for reader in room.notified if painter.table.outbox.failures.get(reader)],
            deputies=sorted(set(room.deputies.values())),
            url=site.url,
            can_notify=owns_server,
        ),
        "posts": painter.posts(None),
        "mishap": part("mishap", mishap=room.mishap, stuck=now.stuck_bots),
        "knocks": part("knocks", knocks=room.knocks),
        "stand-ins": _stand_ins(painter),
        "announce": part("announce", notice=room.notice),
        "invite": painter.invite(site, [painter.table]),
        "addresses": painter.addresses(site, owns_server),
        "people": part(
            "people", seats=seats, here=here, listed=room.listed, removed=room.removed, muted=room.muted
        ),
        "tools": part(
            "tools",
            adjustable=adjustable if any(offer.do == "adjust" for offer in offers) else {},
            endings=[offer for offer in offers if offer.do in look.ending_actions],
            own_names=now.game.own_names(),
            figures={
                name: value
                for name, value in by_owner(now.public_measures)["table"].items()
                if f"table.{name}" in adjustable
            },
            can_keep=is_owner,
        ),
        "secrets": painter.secrets(),
        # Her screen may be mirrored, so the story in plain sight is the public one.
        "story": painter.story(None),
        "whispers": part("whispers", story=str(painter.story(MODERATOR))),
    }


def next_step(painter: Painter) -> NextStep | None:
    """The game's own way, if it has one that needs no form. Otherwise `skip`."""
    offer = next((offer for offer in _duties(painter) if not offer.fields), None)
    if offer and offer.do == "skip" and painter.now.room.pending:
        return NextStep(offer, _("Let the computer roll"))
    return NextStep(offer, painter.look.caption(offer.do, painter.now.view(MODERATOR))) if offer else None


def _offers(painter: Painter) -> list[OpenOffer]:
    return painter.table.remember(
        "moderator's offers", lambda: painter.now.offers(painter.now.view(MODERATOR))
    )


def _duties(painter: Painter) -> list[OpenOffer]:
    return [offer for offer in _offers(painter) if painter.look.is_duty(offer.do)]


def _stand_ins(painter: Painter) -> Markup:
    """With no devices, she has the controls of each seat that is awaited."""
    now, forms = painter.now, []
    for member in now.waiting_for if now.room.settings.no_devices else ():
        if member in now.room.chairs:
            view = now.view(member)
            if controls := painter.part("controls", **painter.look.controls(view, now.offers(view))):
                forms.append((member, view.seat, acting_for(member, controls)))
    return painter.part("stand_ins", forms=forms)

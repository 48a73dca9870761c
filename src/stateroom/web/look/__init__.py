"""How a game looks. Every part has a default, so a game with no `Look` of its own still gets its pages."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from jinja2 import Environment
from litestar import Router
from litestar.exceptions import NotFoundException
from markupsafe import Markup
from msgspec import structs

from stateroom.engine import Game, Names, Seat, View, _
from stateroom.engine.events import AnyTold
from stateroom.engine.library import find_game, installed_games
from stateroom.engine.plugins import Plugins
from stateroom.engine.view import by_owner
from stateroom.engine.words import field_types
from stateroom.reports.dispatch import Dispatch
from stateroom.reports.lesson import Lesson
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look.sheets import Sheets
from stateroom.web.look.templating import WEB, environment

Inputs = dict[str, Any]

USUAL_ROUNDS = 10


class Document(NamedTuple):
    """An option that is long enough to be edited on a page of its own, kept, and passed on as a file.

    Its type has a `title`, and the look has a `pages/editor.html` for it.
    """

    option: str
    kind: Any
    shipped: Callable[[], dict[str, Any]]
    of_table: Callable[[Any], Any] | None = None
    """Makes one from a game in play, if play adds to it."""


class Look:
    """A subclass's `folder` holds `templates`, which replace ours of the same name, and `static` files.

    Each method gives the inputs of the part with its name. A part is drawn again only when they change.
    """

    folder: ClassVar[Path] = WEB
    stylesheet: ClassVar[str | None] = None
    scripts: ClassVar[tuple[str, ...]] = ()
    routes: ClassVar[Sequence[Any]] = ()
    """Litestar's handlers for pages of its own, such as an upload."""
    draws_board: ClassVar[bool] = False
    """Its board is one SVG, so it can be saved as a picture."""
    duties: ClassVar[tuple[str, ...]] = ()
    """If its `desk_panels` have the moderator's own actions, those that stay on the first card."""
    ending_actions: ClassVar[tuple[str, ...]] = ("end",)
    """The moderator's actions that cut the game short, kept away from the everyday buttons."""
    helpers: ClassVar[dict[str, Any]] = {}
    """What its templates may use besides their inputs."""
    fixed_options: ClassVar[dict[str, Any]] = {}
    """What every table that is opened in the browser gets, unasked."""
    settings: ClassVar[dict[str, Any]] = {}
    """Where that form suggests other settings than the usual ones. If `seconds` is None, it is not asked."""
    panels: ClassVar[tuple[str, ...]] = ("extras",)
    desk_panels: ClassVar[tuple[str, ...]] = ()
    """More parts for a player and for the moderator. The method of each takes the view and its offers."""
    board_is_personal: ClassVar[bool] = False
    headline_is_personal: ClassVar[bool] = False
    """A player's board, or headline, is drawn from their own view."""
    has_posts: ClassVar[bool] = False
    """Players write in character even when the table does not play by post."""
    sheets: ClassVar[type[Sheets]] = Sheets
    """Its forms that open over the screen, and are drawn again as they are filled in."""
    document: ClassVar[Document | None] = None
    lesson: ClassVar[type[Lesson[Any]]] = Lesson
    """What it adds to the debrief."""
    dispatch: ClassVar[type[Dispatch]] = Dispatch
    """How it tells a round to a forum."""

    def __init__(self, name: str) -> None:
        self.name = name
        picture = self.folder / "picture.svg"
        self.picture = Markup((picture if picture.exists() else WEB / "picture.svg").read_text("utf-8"))
        """For the front page."""

    @property
    def game(self) -> type[Game]:
        return find_game(self.name)

    @cached_property
    def theme(self) -> str:
        """Its pages' classes. A variant has its parent's too, so that the parent's styles apply."""
        games = installed_games().items() if self.name else ()
        return " ".join(name for name, game in games if issubclass(self.game, game))

    @property
    def main_options(self) -> dict[str, Any]:
        """The options that the form for a new table shows first, with their suggested values."""
        defaults = {field.name: field.default for field in structs.fields(field_types(self.game)["options"])}
        return {"rounds": defaults["rounds"] or USUAL_ROUNDS}

    def describe(self, seat: Seat) -> str:
        """A few words that help someone to pick this seat."""
        return ""

    def guide(self, view: View) -> list[str]:
        """What a newcomer should do on their first turn, in a few sentences."""
        return [
            *filter(None, [_(self.game.blurb)]),
            _("When the table needs you, your choices appear on this screen, with “Your move” at the top."),
        ]

    def is_duty(self, do: str) -> bool:
        """Whether the desk's first card shows this action of the moderator's."""
        if self.duties:
            return do in ("start", "skip", "enter_dice", *self.duties)
        return do not in ("adjust", *self.ending_actions)

    def caption(self, do: str, moderator: View) -> str:
        """For the button with which the moderator moves play on."""
        return vocabulary(self.game)[do].caption()

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        return {"story": story}

    def summary(self, watcher: View, story: list[AnyTold]) -> Inputs:
        """The table at a glance, among the others of its class."""
        return {
            "scores": self.scores(watcher),
            "turn": watcher.measures.get("table.turn"),
            "story": story[-1:],
        }

    def scores(self, watcher: View) -> dict[str, str]:
        """How each seat stands, in a word, for that summary."""
        figures = by_owner(watcher.measures).items()
        return {
            seat: Names().show(own["points"]) for seat, own in figures if "points" in own and seat != "table"
        }

    def board(self, watcher: View) -> Inputs:
        return {"figures": by_owner(watcher.measures)["table"]}

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        return {"figures": by_owner(watcher.measures), "ranking": ranking}

    def status(self, watcher: View) -> Inputs:
        return {}

    def sets_apart(self, view: View) -> Hashable:
        """All that makes this member's parts differ from those of a teammate who is asked the same."""
        return view.viewer

    def standing(self, view: View) -> Inputs:
        return {"figures": by_owner(view.secrets)}

    def secrets(self, moderator: View) -> Inputs:
        return {"figures": by_owner(moderator.secrets)}

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        return {"offers": [offer for offer in offers if offer.awaited]}

    def extras(self, view: View, offers: list[OpenOffer]) -> Inputs:
        return {"offers": [offer for offer in offers if not offer.awaited]}

    def draft_name(self, sheet: str, view: View) -> str | None:
        """The name under which what is filled in is kept, if it is too long to lose."""
        return None

    @cached_property
    def sheet_names(self) -> list[str]:
        return [path.stem for path in (self.folder / "templates" / "sheets").glob("*.html")]

    def handouts(self, moderator: View) -> Inputs:
        """For `handouts.html`, the game's own part of the print kit."""
        return {}

    def render(self, template: str, **context: Any) -> str:
        return self._templates.get_template(template).render(context)

    @cached_property
    def _templates(self) -> Environment:
        return environment(self.folder, self.helpers | {"look": self})


def _fit_look(game: str, kind: Any) -> Look:
    if not (isinstance(kind, type) and issubclass(kind, Look)):
        raise TypeError(_("It is not a subclass of stateroom.web.look.Look."))
    if not isinstance(kind.folder, Path):
        raise TypeError(_("Its `folder` is not a Path."))
    Router("/", route_handlers=kind.routes)
    return kind(game)


LOOKS = Plugins("stateroom.looks", _fit_look)


@cache
def look_of(game: str = "") -> Look:
    """With no game, the look of the pages that belong to none. It also stands in for a broken one."""
    return LOOKS.working().get(game) or Look(game)


def installed_look(game: str) -> Look:
    if game not in installed_games():
        raise NotFoundException(_("There is no such game."))
    return look_of(game)

"""Every route of the site, and what each of four visitors gets from it.

An expectation has a word each for a stranger, a logged-in spectator, the opponent and the owner, or one for all:
a status, or `login` for being sent to log in or sign up. A `*` means that rows change; without one, none may.
Paths and values are filled in from a `World`, as `w`.
"""

from typing import NamedTuple

from tests.abuse.world import MARK, ROLES, World
from tests.site.armies import TERMS


class Route(NamedTuple):
    path: str
    get: str
    post: str = "405"
    sent: dict = {}  # noqa: RUF012
    ready: object = None  # a further step that the world takes first

    @property
    def poster(self):
        """The last of the four whose POST does something, or else the owner."""
        doers = [role for role, word in zip(ROLES, self.post.split(), strict=False) if word.endswith("*")]
        return doers[-1] if doers else "owner"


ANYONE = "200"
MEMBERS = "login 200 200 200"
MEMBERS_MAKE = "login 302* 302* 302*"
MEMBERS_POST = "login 405 405 405"
PLAYERS = "404 404 200 200"
OWNER = "login 404 404 200"

BATTLE, FINISHED = "/battles/{w.battle.key}/", "/battles/{w.finished.key}/"
CHALLENGE, ARMY = "/challenges/{w.challenge.key}/", "/armies/{w.army.slug}/"
CAMPAIGN = "/campaigns/{w.campaign.key}/"

_TERMS = TERMS | {"army": "empire-1000", "enemy": "skaven-1000"}
_REALM = {"realm-name": MARK, "realm-army": "empire"}
_CAMPAIGN = {"name": MARK, "kind": "territories", "points": 1000, "visibility": "public", **_REALM}
_DICE = {"type": "dice", "count": 2, "die": "d6", "purpose": MARK}
_PASSWORDS = {"password1": "a long phrase 17", "password2": "a long phrase 17"}
_DESIGN = {"name": MARK, "kind": "regiment", "points": 5} | {
    f"profile-{name}": 3 for name in ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld")
}
_CLASH = {"clash": 1}

ACCOUNTS = (
    Route("/accounts/signup/", "200 302 302 302", "302* 302 302 302", {"username": "new", **_PASSWORDS}),
    Route("/accounts/login/", "200 302 302 302", "200 302 302 302", {"login": MARK, "password": MARK}),
    Route("/accounts/logout/", "302 200 200 200", "302 302* 302* 302*"),
    Route("/accounts/password/", "login 302 302 302", "login 302 302 302"),  # none of them has one yet
    Route("/accounts/password/set/", MEMBERS, MEMBERS_MAKE, _PASSWORDS),
    Route("/accounts/", MEMBERS, "405"),
    Route("/accounts/download/", MEMBERS, "405"),
    Route("/accounts/delete/", MEMBERS, MEMBERS, {"password": MARK}),
    Route("/accounts/inactive/", ANYONE, "405"),
    Route("/accounts/email/", MEMBERS, MEMBERS_MAKE, {"action_add": "", "email": "new@example.com"}),
    Route("/accounts/email/confirm/{w.tokens[confirm]}/", "200 200* 200* 200", "login* login* login* 302*"),
    Route("/accounts/email/confirm/forged/", ANYONE, "404"),
    Route("/accounts/password/reset/", ANYONE, "302", {"email": "owner@example.com"}),
    Route("/accounts/password/reset/sent/", ANYONE),
    Route("/accounts/password/reset/done/", ANYONE),
    Route(
        "/accounts/password/reset/key/{w.tokens[reset]}/", "302*", "302*"
    ),  # it moves the key to the session
    Route("/accounts/password/reset/key/1-forged/", ANYONE, ANYONE, _PASSWORDS),
    Route("/reminders/", "405", "login 302* 302* 302", {"wanted": "on"}),
    Route("/reminders/stop/{w.tokens[stop]}/", ANYONE, "200*"),
    Route("/reminders/stop/1:forged/", "404", "404"),
)
LOBBY = (
    Route("/", ANYONE),
    Route("/favicon.ico", "302", "302"),
    Route("/health/", ANYONE),
    Route("/rules/?q=cannon", ANYONE),
    Route("/rules/MOV-4/", ANYONE),
    Route("/lobby/?live=1", ANYONE),
    Route("/lobby/lists/", ANYONE),
    Route("/watch/?live=1", ANYONE),
    Route("/watch/lists/", ANYONE),
    Route("/both-seats/?points=1000&scenario=pitched-battle", MEMBERS, MEMBERS_MAKE, _TERMS),
    Route("/army-styles.css", ANYONE),
    Route("/ready-made/empire-1000/667/?scenario=ambush&limits=lesser-items", ANYONE),
    Route("/siege/", MEMBERS, MEMBERS_MAKE, {"army": "{w.besiegers}", "visibility": "link", "listed": False}),
    Route("/computer/", MEMBERS, MEMBERS_MAKE, _TERMS),
    Route("/computer/now/", "login 302 302 302", MEMBERS_MAKE),
    Route("/computer/hints/", "405", "login 200* 200* 200*", {"hints": "off"}),
    Route("/computer/hints/terrain/", "405", "login 204* 204* 204*"),
    Route("/challenges/new/", MEMBERS, MEMBERS_MAKE, _TERMS),
    Route(CHALLENGE, ANYONE, "login 302* 302* 200", {"army": "skaven-1000", "consents": "on"}),
    Route(CHALLENGE + "news/?seen=", "204"),
    Route(CHALLENGE + "withdraw/", "405", "login 404 404 302*"),
    Route(CHALLENGE + "replies/{w.reply.pk}/", "405", "login 404 404 302*", {"agree": ""}),
    Route(CHALLENGE + "take-back/", "405", "login 302 302* 302"),
)
ARMIES = (
    Route("/armies/?yours=1", ANYONE),
    Route("/armies/new/", MEMBERS, MEMBERS_MAKE, {"army_list": "skaven", "points": 1000, "name": MARK}),
    Route("/armies/empire-1000/", ANYONE),
    Route("/armies/empire-1000/edit/", "login 404 404 404", "login 404 404 404", {"add": "hero"}),
    Route("/armies/empire-1000/delete/", "405", "login 404 404 404"),
    Route("/armies/{w.army.full_key}/", ANYONE),
    Route("/armies/{w.army.opponent_key}/", ANYONE),
    Route("/armies/{w.army.full_key}/copy/", "405", MEMBERS_MAKE),
    Route("/armies/{w.army.full_key}/edit/", "login 404 404 404", "login 404 404 404", {"add": "hero"}),
    Route(ARMY, "404 404 404 200"),
    Route(ARMY + "print/", "404 404 404 200"),
    Route(ARMY + "export.txt", "404 404 404 200"),
    Route(ARMY + "export.json", "404 404 404 200"),
    Route(ARMY + "copy/", "405", "login 404 404 302*"),
    Route(ARMY + "share/", "405", OWNER + "*", {"withdraw": "full_key"}),
    Route(ARMY + "delete/", "405", "login 404 404 302*"),
    Route(ARMY + "edit/?unit=boyz&details=", OWNER, OWNER + "*", {"models": 12}),
    Route(ARMY + "edit/details/", MEMBERS_POST, OWNER + "*", {"name": f"New {MARK}", "points": 900}),
    Route(ARMY + "edit/design/?unit=boyz", OWNER, OWNER + "*", _DESIGN),
    Route("/import/?from={w.imported.key}", MEMBERS, MEMBERS_MAKE, {"text": f"{MARK}\n3 {MARK} 50 pts"}),
    Route("/import/{w.imported.key}/", OWNER, "login 404 404 302*", {"name": MARK, "points": 500, "save": ""}),
    Route("/import/{w.imported.key}/discard/", "405", "login 200 200 200*"),
)  # fmt: skip
BATTLES = (
    Route(BATTLE, ANYONE),
    Route(FINISHED, ANYONE),
    Route("/colours/{w.battle.key}.css", ANYONE),
    Route(BATTLE + "odds/?order=null", ANYONE),
    Route(BATTLE + "standing-orders/", PLAYERS, "404 404 200* 200*", {"by-post": ""}),
    Route(BATTLE + "log/50/", ANYONE),
    Route(BATTLE + "meanwhile/?seen=1", "404 404 200 204"),
    Route(BATTLE + "thumbnails/{w.battle.version}.svg", ANYONE),
    Route(BATTLE + "chat/players/?after=0", ANYONE),
    Route(BATTLE + "chat/spectators/", ANYONE),
    Route(BATTLE + "chat/players/say/", "405", "403 422 204* 204*", {"text": MARK}),
    Route(BATTLE + "chat/spectators/say/", "405", "403 204* 422 422", {"text": MARK}),
    Route(BATTLE + "chat/hush/", "405", "403 422 204* 204*", {"off": ""}),
    Route(BATTLE + "referee/", PLAYERS),
    Route(BATTLE + "proposals/preview/", "405", PLAYERS, _DICE),
    Route(BATTLE + "proposals/at/{w.battle.version}/", "405", "404 404 200* 200*", _DICE, World.withdrawn),
    Route(BATTLE + "proposals/{w.proposal.pk}/accept/", "405", "404 404 204* 200"),
    Route(BATTLE + "proposals/{w.proposal.pk}/decline/", "405", "404 404 204* 200"),
    Route(BATTLE + "proposals/{w.proposal.pk}/withdraw/", "405", "404 404 204 204*"),
    Route(BATTLE + "claim/", "405", "404 404 204* 200", ready=World.owner_is_late),
    Route(BATTLE + "warn/", "405", "404 404 204* 200", ready=World.owner_is_absent),
    Route("/battles/{w.practice.key}/delete/", OWNER, "login 404 404 302*"),
    Route(BATTLE + "delete/", "login 404 404 404", "login 404 404 404"),
    Route(BATTLE + "dice/", ANYONE),
    Route(BATTLE + "dice/throws.csv", "404"),
    Route(BATTLE + "dice/draws.csv", "404"),
    Route(FINISHED + "dice/?throws=1", ANYONE),
    Route(FINISHED + "dice/throws.csv", ANYONE),
    Route(FINISHED + "dice/draws.csv", ANYONE),
    Route(FINISHED + "ruling/?version=2", PLAYERS),
    Route(FINISHED + "replay/", ANYONE),
    Route(BATTLE + "replay/2/", ANYONE),
    Route(BATTLE + "replay/1/to/{w.battle.version}/", ANYONE),
    Route(BATTLE + "replay/{w.battle.version}/unit/?id=s-boyz", ANYONE),
    Route(BATTLE + "replay/1/news/", ANYONE),
    Route(BATTLE + "report/", ANYONE),
    Route(BATTLE + "report/download/", "404"),
    Route(FINISHED + "report/", ANYONE),
    Route(FINISHED + "report/maps/0.svg", ANYONE),
    Route(FINISHED + "report/maps/0.png", ANYONE),
    Route(FINISHED + "report/download/", ANYONE),
    Route(FINISHED + "report/for-forums/", ANYONE),
)

_CAMP, _IN_CAMP = CAMPAIGN + "battles/1/", "login 302 200 200"
_EITHER, _OWNERS, _OPPONENTS = "login 302 302* 302*", "login 302 302 302*", "login 302 302* 302"
_TERMS_OF_CLASH = {"rival": 2, "scenario": "pitched-battle", "role": "attack", "table": "generated"}
_THIRD = _REALM | {"realm-name": f"{MARK} 3"}
CAMPAIGNS = (
    Route("/campaigns/?mine=1", ANYONE),
    Route("/campaigns/new/", MEMBERS, MEMBERS_MAKE, _CAMPAIGN),
    Route("/campaigns/join/{w.campaign.invitation}/", "200 200 302 302", "login 302* 302 302", _THIRD),
    Route(CAMPAIGN + "?story=1", ANYONE, "200 200 302* 302*", {"words": MARK}, World.won),
    Route(_CAMP + "muster/", _IN_CAMP, _EITHER, {"army": ""}, World.staked),
    Route(_CAMP + "build/", "405", _EITHER, {"army": ""}, World.staked),
    Route(_CAMP + "report/", _IN_CAMP, _EITHER, {"winner": 1}, World.staked),
    Route(CAMPAIGN + "challenge/", "405", _OWNERS, _TERMS_OF_CLASH),
    Route(CAMPAIGN + "answer/", "405", _OPPONENTS, _CLASH | {"accept": ""}, World.challenged),
    Route(CAMPAIGN + "stake/", "405", _OWNERS, _CLASH | {"territory": "{w.land}"}, World.agreed),
    Route(CAMPAIGN + "confirm/", "405", _OPPONENTS, {"proposal": "{w.war_proposal}", "agree": ""}, World.reported),
    Route(CAMPAIGN + "spoils/", "405", _OWNERS, _CLASH | {"leaving": "{w.spoil}"}, World.won),
    Route(CAMPAIGN + "name/", "405", _OWNERS, {"renowned": "{w.renowned}", "name": f"Sir {MARK}"}, World.won),
    Route(CAMPAIGN + "take-back/", "405", _EITHER, _CLASH, World.won),
    Route(CAMPAIGN + "erase/", "405", _OWNERS, {"passage": "{w.passage.pk}"}),
    Route(CAMPAIGN + "resign/", "405", _EITHER),
    Route(CAMPAIGN + "settle/", "405", _OWNERS, _CLASH | {"winner": 1}, World.kept_waiting),
    Route(CAMPAIGN + "retire/", "405", _OWNERS, {"realm": 2}, World.kept_waiting),
    Route(CAMPAIGN + "call-final/", "405", _OWNERS),
    Route(CAMPAIGN + "take-over/", "405", _OPPONENTS, ready=World.neglected),
    Route(CAMPAIGN + "rename/", "405", _OWNERS, {"name": f"{MARK} again"}),
    Route(CAMPAIGN + "delete/", "405", _OWNERS, ready=World.won),
    Route(CAMPAIGN + "dismiss/", "405", _EITHER),
)  # fmt: skip

ROUTES = (*ACCOUNTS, *LOBBY, *ARMIES, *BATTLES, *CAMPAIGNS)

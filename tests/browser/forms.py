"""Every form and order button, and how to use it. `test_every_form.py` fails on one that is not here.

A control is named as that test's failure names it. A step is a selector to click, or a selector with the text to
type or choose there. The last step sends the action. Paths and selectors are filled in from a `Scene`, as `w`.
"""

from functools import cached_property
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.utils.crypto import get_random_string

from games.accounts.computer import computer
from games.accounts.models import Player
from games.agreements import services as agreements
from games.agreements.changes import FreeDice
from games.battles import services
from games.campaigns import services as campaigns
from games.imports import store as imports
from games.lobby import challenges
from games.lobby.models import Challenge
from games.reminders.models import Subscription
from games.rosters.models import RosterUnit as UnitRow
from games.rosters.store import save_new
from rules.model.items import Roll
from rules.names import Phase, Side
from rules.orders import Advance
from rules.rosters.roster import Roster, RosterUnit
from tests.abuse.world import World
from tests.browser.everyone import bare_opening
from tests.table.positions import (
    SKAVEN,
    doomwheel,
    dwarf_cannon,
    dwarf_warriors,
    halberdiers,
    placed,
    south_to_play,
)

PASSWORD = "a long phrase 17"
CLAN = Roster(
    "Clan Scruten",
    "skaven",
    2000,
    (
        RosterUnit("lord", "skaven/warlord", attached_to="rats"),
        RosterUnit("seer", "skaven/grey-seer", items=("warpstone-charm",), luck=next(iter(Roll))),
        RosterUnit("rats", "skaven/clanrats", models=40),
        RosterUnit("ogres", "skaven/rat-ogres", models=9),
        RosterUnit("monks", "skaven/plague-monks", models=10),
    ),
)


class Scene(World):
    """A `World` that makes each thing only when it is asked for."""

    def __init__(self):
        self.opponent, self.owner = (
            Player.objects.create_user(role + get_random_string(6).lower()) for role in ("opponent", "owner")
        )

    newcomer = cached_property(lambda self: Player.objects.create_user(get_random_string(6)))
    imported = cached_property(lambda self: imports.begin(self.owner, "Empire\n20 Halberdiers"))
    practice = cached_property(lambda self: self.battle_from(moving(), self.owner))
    army = cached_property(lambda self: save_new(self.owner, CLAN))
    war = cached_property(World._war)
    campaign = cached_property(lambda self: self.war.row)
    battle = cached_property(lambda self: self.battle_from(moving()))
    address = cached_property(
        lambda self: EmailAddress.objects.create(user=self.owner, email=f"{self.owner}@example.com")
    )

    @cached_property
    def challenge(self):
        challenges.issue(
            challenge := Challenge(
                challenger=self.owner, army=self._army_of(self.owner), points=1000, turns=4
            )
        )
        return challenge

    def battle_from(self, position, north=None):
        return services.start_from(
            position, {Side.SOUTH: self.owner, Side.NORTH: north or self.opponent}, seed=b"misfire"
        )

    def has_address(self):
        return self.address

    def has_password(self):
        self.owner.set_password(PASSWORD)
        self.owner.save()

    def subscribed(self):
        Subscription.objects.create(player=self.owner)

    def replied(self):
        challenges.accept(self.challenge, self.opponent, self._army_of(self.opponent), consents=True)

    def proposed(self):
        agreements.propose(self.battle.key, (Side.SOUTH,), self.battle.version, FreeDice(1, "d6", "Luck"))

    def played(self):
        self.battle = services.give_order(
            self.battle.key, (Side.SOUTH,), self.battle.version, Advance("halberdiers", 1)
        )

    def against_computer(self):
        self.battle = self.battle_from(moving(), computer())

    def has_slayers(self):
        self.army = save_new(
            self.owner, Roster("Karak", "dwarfs", 1000, (RosterUnit("slayers", "dwarfs/slayers", models=10),))
        )

    def has_unknown_unit(self):
        UnitRow.objects.filter(army=self.army, entry="skaven/plague-monks").update(entry="skaven/nothing")

    def named(self):
        self.won()
        campaigns.give_name(self.war.key, self.owner, self.renowned, "Sir Kay")

    def neglected(self):
        self.war.let_pass(days=30)
        World.neglected(self)

    def declined(self):
        self.proposed()
        agreements.answer(
            self.battle.key, (Side.NORTH,), agreements.latest_proposal(self.battle).pk, accept=False
        )

    def has_import(self):
        return self.imported

    def has_notice(self):
        self.campaign.realms.update(notice="Your rival does not agree.")


def moving():
    return south_to_play(halberdiers(), dwarf_warriors())


class Form(NamedTuple):
    control: str
    path: str
    steps: tuple
    ready: object = None  # a step that the scene takes first
    by: str | None = "owner"  # or nobody
    also: tuple = ()  # other controls that it goes through
    changes_rows: bool = True


class Order(NamedTuple):
    control: str
    position: object  # a function that gives it
    steps: tuple
    first: tuple = ()  # steps that give orders of their own, to reach the question
    until: str = ""  # the kind of question to go on to after those, by the usual answers


def button(name):
    return f'button:text-is("{name}"):visible'


def primary(within="main"):
    return f"{within} button.primary:visible"


def fold(name):
    return f'summary:has-text("{name}")'


# These send no action.
READ_ONLY = {
    "account/form: form": "each page that extends it is listed",
    "reference/index: form": "a search",
    "agreements/referee: audit:ruling": "a download",
    "agreements/referee: agreements:preview": "a preview",
}

_NEW_PASSWORD = (
    ("[name=password1]", "another phrase 18"),
    ("[name=password2]", "another phrase 18"),
    primary(),
)
ACCOUNTS = (
    Form(
        "account/signup: form",
        "/accounts/signup/",
        (("[name=username]", "new-{w.owner}"), ("[name=password1]", PASSWORD), primary()),
        by=None,
    ),
    Form(
        "account/login: form",
        "/accounts/login/",
        (("[name=login]", "{w.owner}"), ("[name=password]", PASSWORD), primary()),
        Scene.has_password,
        by=None,
    ),
    Form("base: account_logout", "/lobby/", (button("Log out"),)),
    Form("account/logout: form", "/accounts/logout/", (primary(),)),
    Form("account/password_set: form", "/accounts/password/set/", _NEW_PASSWORD),
    Form(
        "account/password_change: form",
        "/accounts/password/",
        (("[name=oldpassword]", PASSWORD), *_NEW_PASSWORD),
        Scene.has_password,
    ),
    Form(
        "account/password_reset: form",
        "/accounts/password/reset/",
        (("[name=email]", "{w.address.email}"), primary()),
        by=None,
        changes_rows=False,
    ),
    Form(
        "account/password_reset_from_key: form",
        "/accounts/password/reset/key/{w.tokens[reset]}/",
        _NEW_PASSWORD,
        by=None,
    ),
    Form("account/email_confirm: form", "/accounts/email/confirm/{w.tokens[confirm]}/", (primary(),)),
    Form("account/email_change: form", "/accounts/email/", (button("Remove"),), Scene.has_address),
    Form(
        "account/email_change: form 2",
        "/accounts/email/",
        (("#id_email", "{w.owner}@example.org"), "[name=action_add]"),
    ),
    Form("account/email_change: reminders:subscribe", "/accounts/email/", ("[name=wanted]",)),
    Form(
        "leaving/delete: form",
        "/accounts/delete/",
        (("[name=password]", PASSWORD), button("Delete my account")),
        Scene.has_password,
    ),
    Form(
        "reminders/unsubscribe: form",
        "/reminders/stop/{w.tokens[stop]}/",
        (primary(),),
        Scene.subscribed,
        by=None,
    ),
)

_CHALLENGE = "/challenges/{w.challenge.key}/"
LOBBY = (
    Form("lobby/home: computer:play_now", "/", (button("Play the computer"),)),
    Form("computer/play: computer:play_now", "/computer/", (button("Quick battle"),)),
    Form("lobby/new_battle: terms", "/challenges/new/", (primary("#terms"),)),
    Form("battles/delete: form", "/battles/{w.practice.key}/delete/", (button("Delete the battle"),)),
    Form("lobby/siege: form", "/siege/", (button("Issue it as a challenge"),)),
    Form("lobby/accept: acceptance", _CHALLENGE, ("[name=consents]", primary()), by="opponent"),
    Form("lobby/waiting: lobby:withdraw", _CHALLENGE, (button("Withdraw the challenge"),)),
    Form("lobby/waiting: lobby:answer_reply", _CHALLENGE, ("[name=agree]",), Scene.replied),
    Form(
        "lobby/replied: lobby:take_back_reply",
        _CHALLENGE,
        (button("Take it back"),),
        Scene.replied,
        by="opponent",
    ),
)

_ARMY = "/armies/{w.army.slug}/"
_EDIT, _DETAILS = _ARMY + "edit/?unit=", _ARMY + "edit/?details"
ARMIES = (
    Form("rosters/new: form", "/armies/new/", ("[value=skaven]", ("[name=name]", "Clan Mors"), primary())),
    Form("rosters/armies: rosters:copy", "/armies/", (button("Start from this"),)),
    Form("rosters/army: rosters:copy", _ARMY, (button("Make a copy"),)),
    Form("rosters/army: rosters:share", _ARMY, ("[name=make]",)),
    Form("rosters/army: rosters:delete", _ARMY, (fold("Delete this army"), button("Delete for good"))),
    Form("imports/start: imports:start", "/import/", (("#text", "Empire\n20 Halberdiers"), primary())),
    Form("imports/review: review", "/import/{w.imported.key}/", ("[name=save]",)),
    Form("imports/review: review", "/import/{w.imported.key}/", (("#points", "750"),)),
    Form("imports/start: imports:discard", "/import/", (button("Discard"),), Scene.has_import),
    Form("rosters/picker: add", _EDIT, ("[name=add][value=clanrats]",)),
    Form(
        "rosters/design: design",
        _EDIT,
        (
            ".entry[hx-get]",
            ("#editor [name=name]", "Mutants"),
            ("#editor [name=points]", "5"),
            primary("#editor"),
        ),
    ),
    Form("rosters/builder: remove", _EDIT, ("#muster [name=remove]",), Scene.has_unknown_unit),
    Form("rosters/builder: undo", _EDIT + "monks", ("#editor [name=remove]", "[name=undo]")),
    Form("rosters/details: form", _DETAILS, (("#id_name", "Clan Mors"),)),
    Form("rosters/details: form 2", _DETAILS, (("#id_points", "1500"),)),
    Form("rosters/details: form 3", _DETAILS, ("#details .chip:last-child",)),
    Form("rosters/details: form 4", _DETAILS, (("#id_description", "From the marshes"),)),
    Form("rosters/choices: name", _EDIT + "rats", (("#name-rats", "The Unwashed"),)),
    Form("rosters/choices: models", _EDIT + "rats", (("[name=models]", "12"),)),
    Form("rosters/choices: files", _EDIT + "rats", (("[name=files]", "4"),)),
    Form("rosters/choices: keepers", _EDIT + "ogres", (("[name=keepers]", "4"),)),
    Form("rosters/choices: some", _EDIT + "slayers", (("[name^=some-]", "2"),), Scene.has_slayers),
    Form("rosters/choices: grow", _EDIT + "rats", ("[name=grow][value='-1']",)),
    Form("rosters/choices: grow 2", _EDIT + "rats", ("[name=grow][value='1']",)),
    Form("rosters/choices: grow 3", _EDIT + "rats", ("[name=grow][value='5']",)),
    Form("rosters/choices: option", _EDIT + "rats", ("[name=take]",)),
    Form("rosters/choices: bring", _EDIT + "rats", ("[name=bring]",)),
    Form("rosters/choices: attach", _EDIT + "lord", ("[name=attach][value='']",)),
    Form("rosters/choices: attach 2", _EDIT + "lord", ("[name=attach][value=monks]",)),
    Form("rosters/choices: buy", _EDIT + "lord", (fold("Weapons"), "[name=buy-items]")),
    Form("rosters/choices: sell", _EDIT + "seer", ("[name=sell-items]",)),
    Form("rosters/choices: luck", _EDIT + "seer", ("[name=luck][value='']",)),
    Form("rosters/choices: luck 2", _EDIT + "seer", ("[name=luck]:last-child",)),
    Form("rosters/choices: move", _EDIT + "monks", ("[name=move][value=up]",)),
    Form("rosters/choices: move 2", _EDIT + "rats", ("[name=move][value=down]",)),
    Form("rosters/choices: copy", _EDIT + "monks", ("[name=copy]",)),
    Form("rosters/choices: remove", _EDIT + "monks", ("#editor [name=remove]",)),
)

_WAR = "/campaigns/{w.campaign.key}/"
_RULINGS, _REALM = fold("The organiser's rulings"), (("[name=realm-name]", "Ostwald"), primary())
CAMPAIGNS = (
    Form("campaigns/new: form", "/campaigns/new/", (("[name=name]", "The Long War"), *_REALM)),
    Form("campaigns/join: form", "/campaigns/join/{w.campaign.invitation}/", _REALM, by="newcomer"),
    Form("campaigns/chronicle: quill", _WAR, (("#quill textarea", "We march at dawn."), "#quill button")),
    Form("campaigns/chronicle: campaigns:erase", _WAR, (button("Erase"),)),
    Form("campaigns/orders: campaigns:challenge", _WAR, (button("Send the challenge"),)),
    Form("campaigns/orders: campaigns:answer", _WAR, ("[name=accept]",), World.challenged, by="opponent"),
    Form(
        "campaigns/orders: campaigns:stake",
        _WAR,
        ("[name=territory]", button("Name the stake")),
        World.agreed,
    ),
    Form("campaigns/orders: campaigns:muster", _WAR, (button("March with a ready army"),), World.staked),
    Form("campaigns/orders: campaigns:confirm", _WAR, ("[name=agree]",), World.reported, by="opponent"),
    Form(
        "campaigns/orders: campaigns:spoils", _WAR, ("[name=leaving]", button("Take the spoils")), World.won
    ),
    Form(
        "campaigns/orders: campaigns:name",
        _WAR,
        (("[id^=naming] [name=name]", "Sir Kay"), "[id^=naming] button"),
        World.won,
    ),
    Form("campaigns/orders: campaigns:dismiss", _WAR, (button("Dismiss"),), Scene.has_notice),
    Form(
        "campaigns/honour: campaigns:name",
        _WAR,
        (".laurel summary", (".laurel [name=name]", "Sir Bors"), ".laurel button"),
        Scene.named,
    ),
    Form(
        "campaigns/muster: form", _WAR + "battles/1/muster/", (button("March with this army"),), World.staked
    ),
    Form("campaigns/muster: campaigns:build", _WAR + "battles/1/muster/", ("[formaction]",), World.staked),
    Form("campaigns/report: form", _WAR + "battles/1/report/", ("[name=winner]", primary()), World.staked),
    Form(
        "campaigns/affairs: campaigns:take_back",
        _WAR,
        ("#taking-back summary", "#taking-back button"),
        World.won,
    ),
    Form(
        "campaigns/affairs: campaigns:settle",
        _WAR,
        (_RULINGS, ("[name=winner]", "1"), button("Settle")),
        World.kept_waiting,
    ),
    Form(
        "campaigns/affairs: campaigns:retire",
        _WAR,
        (_RULINGS, ("#retire", "2"), button("Retire")),
        World.kept_waiting,
    ),
    Form("campaigns/affairs: campaigns:call_final", _WAR, (_RULINGS, "[action$='call-final/'] button")),
    Form(
        "campaigns/affairs: campaigns:take_over",
        _WAR,
        (button("Take over as organiser"),),
        Scene.neglected,
        by="opponent",
    ),
    Form("campaigns/affairs: campaigns:resign", _WAR, ("#resigning summary", "#resigning button")),
    Form(
        "campaigns/affairs: campaigns:rename",
        _WAR,
        ("#renaming summary", ("#new-name", "The Short War"), "#renaming button"),
    ),
    Form("campaigns/affairs: campaigns:delete", _WAR, ("#deleting summary", "#deleting button"), World.won),
)


def _proposal(fold_name, *steps):
    return (
        "[popovertarget=referee].handy:visible",
        f"#remedies [data-fold={fold_name}] summary",
        *steps,
        "#remedies [open] .outcome:not(.htmx-request) .motion",  # its preview, which pushes the button down
        primary("#remedies [open]"),
    )


_BATTLE = "/battles/{w.battle.key}/"
TABLE = (
    Form(
        "agreements/referee: form",
        _BATTLE,
        _proposal("rewind"),
        Scene.played,
        also=("agreements/referee: agreements:propose",),
    ),
    Form("agreements/referee: placing", _BATTLE, _proposal("place", ("#placing [name=x]", "30"))),
    Form("agreements/referee: form 2", _BATTLE, _proposal("wounds", ("[name=left]", "12"))),
    Form("agreements/referee: form 3", _BATTLE, _proposal("status", ("[name=status]", "fleeing"))),
    Form("agreements/referee: form 4", _BATTLE, _proposal("dice", ("[name=purpose]", "For the wood"))),
    Form("agreements/referee: form 5", _BATTLE, _proposal("deadline")),
    Form("live/proposal: agreements:accept", _BATTLE, (button("Accept"),), Scene.proposed, by="opponent"),
    Form(
        "live/proposal: agreements:decline",
        _BATTLE,
        (button("Decline"),),
        Scene.proposed,
        by="opponent",
    ),
    Form("live/proposal: agreements:withdraw", _BATTLE, ("#proposal button",), Scene.declined),
    Form("live/proposal: agreements:withdraw", _BATTLE, (button("Withdraw"),), Scene.proposed),
    Form(
        "live/warning: agreements:warn",
        _BATTLE,
        (button("Warn your opponent"),),
        World.owner_is_absent,
        by="opponent",
    ),
    Form("live/fair_play: agreements:claim", _BATTLE, (".claim",), World.owner_is_late, by="opponent"),
    Form(
        "table/standing: table:standing",
        _BATTLE,
        ("[popovertarget=standing].handy:visible", "#standing-by-post"),
    ),
    Form(
        "spectators/chat: spectators:say",
        _BATTLE,
        ("#chat-button", ("[open] .saying input", "Good luck"), button("Send")),
    ),
    Form(
        "spectators/messages: spectators:hush",
        _BATTLE,
        ("#chat-button", "[data-room=spectators] summary", "[name=off]"),
    ),
    Form("computer/tutorial: computer:read_hint", _BATTLE, (button("Got it"),), Scene.against_computer),
    Form(
        "computer/tutorial: computer:switch_hints",
        _BATTLE,
        (button("No more hints"),),
        Scene.against_computer,
    ),
)

FORMS = (*ACCOUNTS, *LOBBY, *ARMIES, *CAMPAIGNS, *TABLE)


def _shooting():
    bows = placed("bows", "empire/crossbowmen", (36, 15), models=10, files=10)
    lords = [placed(f"lord-{x}", "dwarfs/general", (x, 25), Side.NORTH) for x in (33, 39)]
    return south_to_play(
        bows, placed("cannon", "empire/great-cannon", (20, 10)), *lords, first=Phase.SHOOTING
    )


def _in_line():
    horse = placed("horse", "empire/knights-panther", (50, 15), models=5, files=5)
    return south_to_play(halberdiers(), horse, dwarf_warriors())


def _steering():
    return south_to_play(
        doomwheel(),
        placed("rats", "skaven/clanrats", (36, 21), models=10, files=5),
        dwarf_warriors(),
        armies=SKAVEN,
    )


def _charging():
    return south_to_play(halberdiers(), dwarf_cannon(), dwarf_warriors())


def chip(unit):
    return f"#question .chip[data-select={unit}]:visible"


def _exact(kind, *steps, unit="halberdiers"):
    return (chip(unit), *steps, f"form[data-kind={kind}] button")


_WHOLE_LINE = "[data-line=all]"
_CHARGE = (chip("halberdiers"), "[data-offer]:visible")
ORDERS = (
    Order("live/exact: advance", moving, _exact("advance", ("[data-kind=advance] input", "1"))),
    Order("live/exact: wheel", moving, _exact("wheel")),
    Order(
        "live/exact: change-formation",
        moving,
        _exact("change-formation", ("[data-kind=change-formation] input", "6")),
    ),
    Order("live/exact: reform", moving, _exact("reform", ("[data-kind=reform] [name=files]", "3"))),
    Order("live/exact: shoot", _shooting, _exact("shoot", unit="bows")),
    Order("live/exact: steer", _steering, ("form[data-kind=steer] button",)),
    Order("live/card: offer", _charging, _CHARGE),
    Order("table/battle: confirm", _in_line, (_WHOLE_LINE, "#confirm")),
    Order("table/battle: walk", _in_line, (_WHOLE_LINE, "[data-pace=walk]")),
    Order("table/battle: march", _in_line, (_WHOLE_LINE, "[data-pace=march]")),
    Order("table/battle: most", _in_line, (_WHOLE_LINE, "[data-pace=most]")),
    Order("table/battle: line", _in_line, (_WHOLE_LINE, ("#line input", "2"))),
    Order(
        "table/battle: options", _shooting, (chip("cannon"), "[data-offer]:visible", ("[name=guess]", "15"))
    ),
    Order(
        "table/battle: concede", moving, ("[popovertarget=menu]:visible", button("Concede"), "[data-concede]")
    ),
    Order("live/fair_play: undo", _in_line, ("#undo",), first=(_WHOLE_LINE, "#confirm")),
    Order("live/orders: order", _steering, ("#question .finish",)),
    Order("live/orders: order 2", _steering, ("#question [data-order]:not(.finish)",)),
    Order("live/orders: order 3", _in_line, ("#question .finish", ".anyway")),
    Order("live/laying: order", bare_opening, (button("Pass"),)),
    Order("live/laying: order 2", bare_opening, (primary("#laying"),)),
    Order("live/question: policy 2", bare_opening, ("#laying [data-policy]",)),
    Order("live/question: order", _charging, (primary("#question"),), first=_CHARGE),
    Order("live/question: policy 3", _charging, (".always [data-policy]",), first=_CHARGE),
    Order("live/question: allotment", _charging, (button("Strike"),), first=_CHARGE, until="blows"),
    Order("live/question: policy", _charging, ("[data-policy='']",), first=_CHARGE, until="blows"),
)

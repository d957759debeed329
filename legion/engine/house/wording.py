"""House rules' lines in a transcript. Like the rest of its wording, they never change."""

from typing import assert_never

from legion.engine.bout import Bout
from legion.engine.house import events
from legion.engine.house.arena import TELLING_STRENGTH, WRECKED_RINGSIDE_DIE, Tag
from legion.engine.house.corner import Discard
from legion.engine.house.deck import BOOST, LUCK_DIE, Effect
from legion.engine.house.discards import PIN_SAVE_DIE, PIN_SAVES_FROM
from legion.engine.house.marks import SAVE_DIE, SAVES_FROM
from legion.engine.house.move_kinds import Mark
from legion.engine.house.referees import SIGHT_DIE
from legion.engine.house.registry import in_force
from legion.engine.house.rules import HouseRules
from legion.engine.house.stamina import COMES_BACK_UP_TO, STAMINA_DIE
from legion.engine.lines import Line, Throw
from legion.engine.phrases import join_names

# On being marked, on failing the save, and on making it.
_MARKS = {
    Mark.DAZED: ("is dazed (-1 AGY)", "is still dazed", "shakes off the cobwebs"),
    Mark.ARM: ("has a worked arm (-1 STR)", "still favours the arm", "shakes out the arm"),
    Mark.LEG: ("has a worked leg (-1 SPD)", "is still limping", "walks off the limp"),
    Mark.BLEEDING: ("is bleeding", "can't close the cut", "stops the bleeding"),
}
# On failing the roll, and on making it.
_LUCK = {
    Effect.ADVANTAGE: ("can't turn the tide", "seizes the advantage"),
    Effect.EXCUSE: ("fools nobody", "talks the referee round (one offence isn't counted)"),
}
_DISCARDS = {
    Discard.FREE_KICK_OUT: "the shoulder was up!",
    Discard.PIN_SAVE: "reaches for the corner",
    Discard.SURE_THING: "the next move can't miss",
    Discard.LEAVE_THE_RING: "rolls clear of the finisher",
    Discard.DOUBLE_TEAM: "both partners go to work",
    Discard.JUICED: "this one is personal",
    Discard.HAIR: "the hold was broken early",
}
# By strength, from 1.
_ARENA = {
    Tag.CHEERS: (
        "A ripple of applause goes round",
        "The crowd is cheering",
        "The whole crowd is on its feet",
        "The roar shakes the rafters",
        "Nobody here will ever forget this ovation",
    ),
    Tag.BOOS: (
        "A few jeers come from the front row",
        "The crowd is booing",
        "The boos drown out the bell",
        "Rubbish rains into the ring",
        "The building is on the edge of a riot",
    ),
    Tag.ROPES: (
        "The top rope is quivering",
        "A turnbuckle pad has come loose",
        "The ropes are sagging",
        "The top rope hangs by a thread",
        "The ring itself is coming apart",
    ),
    Tag.RINGSIDE: (
        "The apron is askew",
        "The ring steps are knocked over",
        "The barricade is down",
        "The announcers' table is in splinters",
        "Ringside is a wreck that will be talked of for years",
    ),
}
_ARENA_EFFECTS = {
    Tag.CHEERS: "+1 DEF for all but heels",
    Tag.BOOS: "+1 DEF for heels",
    Tag.ROPES: "-1 on level 5 checks",
    Tag.RINGSIDE: f"level 4 moves do d{WRECKED_RINGSIDE_DIE}",
}


def rules_in_force(house: HouseRules) -> list[str]:
    return [
        rule.heading(getattr(house, rule.key)) if rule.heading else rule.key
        for rule in in_force(house)
    ]


def house_heading(house: HouseRules) -> str:
    return f"House Rules: {', '.join(rules_in_force(house))}"


def arena_in_words(event: events.ArenaChanged) -> str:
    if not event.strength:
        return "The crowd is split down the middle"
    return _ARENA[Tag(event.tag)][event.strength - 1]


def stamina_throw(event: events.Exerted) -> Throw:
    return Throw("stamina", STAMINA_DIE, event.roll, f"{COMES_BACK_UP_TO} or less", event.came_back)


def house_line(event: events.HouseEvent, bout: Bout) -> Line:
    match event:
        case events.RefereeDrawn(referee, strictness, die, rolls):
            throws = tuple(Throw("referee", die, roll) for roll in rolls)
            return Line("referee", f"The referee is {referee} ({strictness}).", throws=throws)
        case events.Fouled(_, referee, roll, sees_up_to):
            throw = Throw("referee", SIGHT_DIE, roll, f"{sees_up_to} or less", event.seen)
            verb = "sees" if event.seen else "misses"
            return Line("referee", f"Referee {referee} {verb} the foul.", throws=(throw,))
        case events.Warned(wrestler):
            return Line("referee", f"{wrestler} is warned.")
        case events.TimeExpired(turns):
            return Line("result", f"The {turns}-turn time limit expires. The match is a draw.")
        case events.Dealt(side, cards, dice, rolls):
            names = [wrestler.name for wrestler in bout.sides[side]]
            text = f"{join_names(names)} {'are' if names[1:] else 'is'} dealt {', '.join(cards)}."
            throws = tuple(Throw("card", *throw) for throw in zip(dice, rolls, strict=True))
            return Line("card", text, throws=throws)
        case events.CardPlayed(wrestler, _, card):
            return Line("card", f"CARD - {card}{_boost(event)}", wrestler)
        case events.Discarded(wrestler, _, card, use):
            text = f"DISCARD - {Discard(use).label} (for {card}): {_DISCARDS[Discard(use)]}"
            return Line("card", text, wrestler)
        case events.PinSaveTried(_, partner, roll, saved):
            throw = Throw("pin save", PIN_SAVE_DIE, roll, f"{PIN_SAVES_FROM} or more", saved)
            text = "breaks up the pin in time!" if saved else "gets there too late"
            return Line("card", text, partner, (throw,))
        case events.Hurt(striker, victim, die, roll, hp_left):
            throws = (Throw("damage", die, roll),)
            return Line("hit", f"hurts {victim} ({roll}/{die}HP)", striker, throws, victim, hp_left)
        case events.Recovered(wrestler, die, roll, hp_left):
            throws = (Throw("recovery", die, roll),)
            return Line("card", f"recovers ({roll}/{die}HP)", wrestler, throws, wrestler, hp_left)
        case events.LuckTried(wrestler, effect, roll, needed):
            throw = Throw(effect, LUCK_DIE, roll, f"{needed} or more", roll >= needed)
            return Line("card", _LUCK[Effect(effect)][roll >= needed], wrestler, (throw,))
        case events.SwitchedList(wrestler, name):
            return Line("orders", f"switches to the {name} list", wrestler)
        case events.Exerted(wrestler, dice_left=left):
            return Line("stamina", f"is tiring (stamina {left})", wrestler, (stamina_throw(event),))
        case events.CaughtBreath(wrestler, move, left):
            return Line(
                "stamina", f"too winded for {move}, catches a breath (stamina {left})", wrestler
            )
        case events.Marked(wrestler, _, mark):
            return Line("condition", _MARKS[Mark(mark)][0], wrestler)
        case events.Bled(wrestler, _, hp_left):
            return Line("condition", "bleeds (1HP)", wrestler, (), wrestler, hp_left)
        case events.SaveTried(wrestler, mark, roll, saved):
            throw = Throw("save", SAVE_DIE, roll, f"{SAVES_FROM} or more", saved)
            return Line("condition", _MARKS[Mark(mark)][2 if saved else 1], wrestler, (throw,))
        case events.ArenaChanged(tag, strength):
            effect = f": {_ARENA_EFFECTS[Tag(tag)]}" if strength >= TELLING_STRENGTH else ""
            return Line("arena", f"{arena_in_words(event)} ({tag} {strength}{effect}).")
        case _:
            assert_never(event)


def _boost(played: events.CardPlayed) -> str:
    """The other effects have a line of their own."""
    checks = "check" if played.amount == 1 else f"{played.amount} checks"
    return f" (+{BOOST} on the next {checks})" if played.effect == Effect.BOOST else ""

from legion.core.actions import action
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.card import show_of
from matches.shows.models import Match
from matches.stories.models import MatchPromo, Piece
from matches.stories.promos import rules
from matches.stories.writing import start_piece
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


@action
def start_promo(*, actor: Handler, match: Match, speaker: Wrestler | None = None) -> Piece:
    """The speaker's unposted draft for the match, if there is one. Otherwise a new one."""
    voices = rules.voices_in(match, [actor])
    if not (voices and actor.is_active):
        raise NotAllowed("Only those in a match, their managers and stablemates cut promos for it.")
    if not rules.takes_promos(show := show_of(match)):
        raise Refusal(f"A match takes promos from its announcement until {show} is out.")
    if speaker is None and len(voices) == 1:
        [speaker] = voices
    if speaker is None or speaker not in voices:
        raise Refusal(f"Choose who speaks: {' or '.join(map(str, voices))}.", field="speaker")
    speaks_for = voices[speaker]
    drafts = match.promos.filter(speaker=speaker, speaks_for=speaks_for, posted_at=None)
    if begun := drafts.filter(piece__authors=actor).first():
        return begun.piece
    rules.require_room(match, speaker)
    promo = MatchPromo(match=match, speaker=speaker, speaks_for_id=speaks_for)
    opponents = list(rules.opponents_of(promo))
    cast = [speaker, *(opponents if len(opponents) <= rules.MOST_ADDRESSED else [])]
    promo.piece = start_piece(actor=actor, kind=Piece.Kind.PROMO, characters=cast)
    promo.save()
    return promo.piece

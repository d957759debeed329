"""The figures in docs/help/limits.md are the code's own."""

import re
import sys

from django.conf import settings as site
from django.urls import get_resolver

from league.booking import away
from league.booking.views.match import MOST_ON_A_PAGE
from league.draft.placing import MAX_RANKED
from league.entries import actions as entries
from league.identity import links
from league.identity.pictures import BANNER_HEIGHT, BANNER_WIDTH, LOGO_SIDE
from league.knockouts.actions.running import MAX_CUPS
from league.knockouts.actions.ties import MOST_TIES_TO_A_CARD
from league.knockouts.models import MAX_CUP_ENTRANTS, MAX_CUP_NAME_LENGTH
from league.lab import quota, runs
from league.market.actions import bids, rounds, trades
from league.programme.parts import MOST_ENTRIES_SHOWN
from league.seasons import result_lines
from league.seasons.declared import NAME, SETTINGS
from league.seasons.views.rollover import MOST_TICKS
from league.votes.actions import MOST_DAYS_AHEAD
from league.votes.models import DAYS_TO_VOTE
from legion.core import forums, pixels, tidying
from legion.core import names as own_names
from legion.core.api import bodies, lists, throttling
from legion.core.emblems import BELT_SIDE, TEAM_SIDE
from legion.core.middleware import MAX_REQUEST_BYTES
from legion.core.models import MAX_INITIALS, MAX_TAGLINE_LENGTH
from legion.core.picture_hosts import MAX_LIST_LENGTH, MOST_HOSTS
from legion.core.pictures import MAX_MEGABYTES, SECONDS_TO_DECODE, UPLOADS
from legion.core.text import MAX_NOTE_LENGTH
from legion.core.throttle import RateLimit
from legion.engine import bout, card_file, json_reader, legality, odds
from legion.engine.house import cases, corner, deck
from legion.engine.house.rules import MAX_REFEREES, MAX_TIME_LIMIT, MIN_TIME_LIMIT
from legion.engine.sheets.reader import MAX_SHEET_BYTES
from legion.engine.sheets.sheet import MAX_REMARKS
from legion.ops import failures, pruning
from legion.ops.backups import archive, download, places
from matches.exhibitions import actions as exhibitions
from matches.posters import designs
from matches.posters.actions import LONGEST_SIDE as LONGEST_POSTER_SIDE
from matches.shows import card, line_ups, schedule
from matches.shows.models import Match
from matches.stables import actions as stables
from matches.stables import members
from matches.stables.models import MAX_STABLE_NAME_LENGTH
from matches.standing_orders.views.conditional import MAX_LINES_TEXT
from matches.stories import (
    comments,
    feuds,
    folding,
    following,
    mentions,
    newcomers,
    pictures,
    previewing,
    writing,
)
from matches.stories.discord import address, whole_show
from matches.stories.discord.wording import EXCERPT_LENGTH
from matches.stories.models import pieces
from matches.stories.models.feuds import MAX_FEUD_NAME_LENGTH
from matches.stories.models.pictures import MAX_ALT_LENGTH
from matches.stories.pasting import bounds as pastes
from matches.stories.pinning import MOST_PINNED
from matches.stories.prose import addresses, dialect
from matches.stories.prose.forms import MOST_GROWTH
from matches.stories.prose.reading import MOST_SPANNED
from matches.stories.revisions import MOST_REVISIONS
from matches.titles.actions import MAX_BELTS
from matches.titles.models import MAX_BELT_NAME_LENGTH
from matches.titles.past import MOST_PAST_REIGNS
from roster.accounts import actions as accounts
from roster.accounts import bans, emails, founding, invitations, logins, passwords, tokens
from roster.accounts import models as handlers
from roster.accounts.models import MAX_LABEL_LENGTH, MAX_TOKEN_NAME_LENGTH
from roster.accounts.views.confirming import CONFIRMED_FOR
from roster.accounts.views.discord import TIME_TO_FINISH, VISITS
from roster.applications import actions as applications
from roster.applications.filling import MOST_UNUSED
from roster.applications.questions import MAX_QUESTION_LENGTH, MOST_QUESTIONS
from roster.moving_in import arrival, batch, table, workbook
from roster.seasons.house_rules import FIGURES
from roster.seasons.models import MAX_WEEKS
from roster.teams import actions as teams
from roster.wrestlers import crops, details, portraits
from roster.wrestlers.answers import MAX_ANSWER_LENGTH
from roster.wrestlers.former_names import MOST_FORMER_NAMES
from roster.wrestlers.models import Wrestler

KB, MB = 2**10, 2**20
rates_listed = set()


def length(model, *fields):
    (shared,) = {model._meta.get_field(field).max_length for field in fields}
    return shared


def rate(limit):
    rates_listed.add(limit)
    return [limit.most, limit.minutes]


RANGES = {
    name: (one.least, one.most)
    for name, one in (SETTINGS | FIGURES).items()
    if hasattr(one, "most")
}
FIGURES = {
    # Accounts
    "A username": [handlers.MAX_USERNAME_LENGTH],
    "A password": [logins.MAX_PASSWORD_LENGTH],
    "An e-mail address, and contact details": [
        handlers.MAX_EMAIL_LENGTH,
        handlers.MAX_CONTACT_LENGTH,
    ],
    "An invitation": [invitations.MAX_USES, invitations.MAX_DAYS, MAX_LABEL_LENGTH],
    "Tries at one account's password from one address": rate(logins.TRIES_AT_AN_ACCOUNT),
    "Failed logins from one address": rate(logins.FAILURES_FROM_A_PLACE),
    "Sign-ups from one address": rate(accounts.SIGN_UPS),
    "Visits to Discord from one address": rate(VISITS),
    "Coming back from Discord, and then choosing a username": [TIME_TO_FINISH.seconds // 60],
    "Confirming with Discord": [CONFIRMED_FOR.seconds // 60],
    "Requests for a reset e-mail from one address": rate(passwords.RESET_REQUESTS),
    "Reset e-mails to one mailbox": rate(passwords.RESET_MAILS),
    "Confirmation e-mails to one mailbox": rate(emails.LINKS_TO_A_MAILBOX),
    "Confirmation e-mails for one account": rate(emails.LINKS_FOR_AN_ACCOUNT),
    "Time away": [away.MOST_DAYS_AHEAD],
    "A suspension": [bans.MAX_DAYS_SUSPENDED],
    "The league's tagline and initials": [MAX_TAGLINE_LENGTH, MAX_INITIALS],
    "Its name for the Cup or a kind of week": [own_names.MAX_LENGTH],
    "The league's links": [links.MOST_LINKS, links.MAX_LABEL_LENGTH, links.MAX_ADDRESS_LENGTH],
    # Wrestlers and applications
    "A handler's open applications: draft, submitted or changes requested": [
        applications.MAX_OPEN_APPLICATIONS
    ],
    "The league's own questions": [MOST_QUESTIONS, MAX_QUESTION_LENGTH, MAX_ANSWER_LENGTH],
    "Applications sent in by one handler": rate(applications.SUBMISSIONS),
    "The name of a wrestler, finisher or move": [legality.MAX_NAME_LENGTH],
    "Pronouns, height, weight, hometown": [
        length(Wrestler, "pronouns", "height", "weight", "hometown")
    ],
    "Nicknames, style, picture base, entrance music, manager": [
        length(Wrestler, "nicknames", "style", "picture_base", "entrance_music", "manager")
    ],
    "Attire, entrance, signature moves, finisher description": [
        length(Wrestler, "attire", "entrance", "signature_moves", "finisher_description")
    ],
    "Persona, sample promo": [length(Wrestler, "persona", "promo")],
    "A strategy list": [
        legality.MIN_LIST,
        legality.MAX_LIST,
        details.MAX_DRAFT_ENTRIES,
        details.MAX_LIST_TEXT,
    ],
    "A wrestler's other lists, for conditional orders": [
        corner.MAX_OTHER_LISTS,
        corner.MAX_LIST_NAME_LENGTH,
    ],
    "Lines of conditional orders": [
        corner.MAX_CASES,
        cases.MAX_CASE_LENGTH,
        cases.MAX_FIGURE,
        MAX_LINES_TEXT,
    ],
    "A pasted sheet, or a sheet file": [MAX_SHEET_BYTES / KB, MAX_REMARKS],
    "Left-over parts of a post that are shown apart": [MOST_UNUSED],
    "A batch that moves in": [
        batch.MAX_ARRIVALS,
        batch.MAX_BYTES / MB,
        batch.MAX_LINES,
        table.MAX_COLUMNS,
    ],
    "A workbook that moves in": [
        workbook.MAX_UNPACKED_BYTES / MB,
        table.MAX_SHEETS,
        workbook.MAX_CELLS,
    ],
    "Cups that a wrestler moves in with": [arrival.MAX_CUPS],
    # Pictures
    "A portrait or picture": [MAX_MEGABYTES, pixels.MAX_SIDE],
    "Megapixels": list(dict.fromkeys(pixels.MAX_MEGAPIXELS.values())),
    "Decoding one": [SECONDS_TO_DECODE, pixels.MOST_MEMORY_BYTES / 10**6],
    "The longest side as stored": [portraits.LONGEST_SIDE, pictures.LONGEST_SIDE],
    "The league's logo and banner as stored": [LOGO_SIDE, BANNER_WIDTH, BANNER_HEIGHT],
    "An uploaded poster as stored": [LONGEST_POSTER_SIDE],
    "On a drawn poster": [designs.MOST_MATCHES, designs.MOST_FACES],
    "A crop's zoom": list(crops.RANGES["zoom"]),
    "A picture's description": [MAX_ALT_LENGTH],
    "One handler's pictures": [pictures.QUOTA_MEGABYTES],
    "Uploads by one handler": rate(UPLOADS),
    # Shows
    "Matches on a card, or in a week's past results": [card.MAX_MATCHES],
    "The text of a week's past results": [result_lines.MAX_LENGTH],
    "Wrestlers in a match": [bout.MAX_WRESTLERS, card.MAX_ZENITH_ENTRANTS],
    "A show's name, venue and blurb": [
        schedule.MAX_TITLE_LENGTH,
        schedule.MAX_VENUE_LENGTH,
        schedule.MAX_BLURB_LENGTH,
    ],
    "Matches on **Edit the show**": [MOST_ON_A_PAGE],
    "A stipulation, and a worded finish": [length(Match, "stipulation"), length(Match, "finish")],
    "A match's own time limit": [MIN_TIME_LIMIT, MAX_TIME_LIMIT],
    "A lucky word": [line_ups.MAX_WORD_LENGTH],
    "A reason or note, anywhere on the site": [MAX_NOTE_LENGTH],
    "Extra shows in a season": [schedule.MAX_SPECIALS],
    "A visitor's exhibition": [exhibitions.MAX_WRESTLERS, exhibitions.MAX_TOTAL_HP],
    "Exhibitions by one visitor": rate(exhibitions.PER_VISITOR),
    "Exhibitions by all visitors": rate(exhibitions.PER_SITE),
    # Writing
    "A piece": [pieces.MAX_PIECE_LENGTH, pieces.MAX_TITLE_LENGTH],
    "An entry to a written match": [entries.MAX_ENTRY_LENGTH],
    "Entries to one match on the show's page": [MOST_ENTRIES_SHOWN],
    "League pages, with their drafts": [writing.MOST_PAGES],
    "Pinned news": [MOST_PINNED],
    "Writers of a piece": [writing.MOST_WRITERS],
    "The cast of a segment": [writing.MOST_CHARACTERS],
    "Pieces, comments or pictures that one newcomer has waiting": [newcomers.MOST_WAITING],
    "A formatted paste, or a Word file": [
        *(pastes.MAX_MEGABYTES, pastes.MOST_MARKUP, pastes.MAX_DEPTH),
        *(pastes.SECONDS_TO_READ, pastes.SECONDS_FOR_PICTURES),
    ],
    "A paste's HTML, less its pictures": [pastes.MAX_HTML_MEGABYTES],
    "A Word file, unpacked": [pastes.MAX_UNPACKED_MEGABYTES, pastes.MOST_PARTS],
    "Formatted pastes and Word files by one handler": rate(pastes.CONVERSIONS),
    "Previews by one handler": rate(previewing.PREVIEWS),
    "Previews of over 20,000 characters by one handler": rate(previewing.LONG_PREVIEWS),
    "New segments by one handler": rate(writing.NEW_PIECES),
    "New segments by one of the staff": rate(writing.NEW_PIECES_BY_STAFF),
    "Columns or rows that a table's cell spans": [MOST_SPANNED],
    "Picture hosts": [MOST_HOSTS, MAX_LIST_LENGTH],
    "The address of a link": [addresses.MAX_ADDRESS_LENGTH],
    "Writing as a page or an export": [MOST_GROWTH],
    "Lines that carry on quotes without a `>`": [dialect.MOST_LAZY_LINES],
    "A comment": [comments.MAX_COMMENT_LENGTH],
    "Handlers that one comment or piece tells with `@name`": [
        mentions.MOST_MENTIONED,
        mentions.MOST_SIGNS_READ,
    ],
    "Wrestlers and feuds that one handler follows": [following.MOST_FOLLOWED],
    "Comments by one handler": [comments.RATES[0][0], comments.RATES[1][0]],
    "A feud's name, and its synopsis": [MAX_FEUD_NAME_LENGTH, feuds.MAX_SYNOPSIS_LENGTH],
    "A feud": [feuds.MAX_CHARACTERS, feuds.MAX_CHAPTERS],
    "Feuds under way that one handler started": [feuds.MAX_FEUDS_UNDER_WAY],
    "A belt's picture and a team's as stored": [BELT_SIDE, TEAM_SIDE],
    "A belt's past reigns": [MOST_PAST_REIGNS],
    "A character's former names": [MOST_FORMER_NAMES],
    "A tag team's or stable's name, and its story": [
        MAX_STABLE_NAME_LENGTH,
        stables.MAX_STORY_LENGTH,
    ],
    "A stable's members, and the tag teams and stables that one character is in": [
        members.MAX_MEMBERS,
        members.MAX_STABLES_EACH,
    ],
    "Names given to them by one handler": rate(stables.NAMINGS),
    "Invitations to them by one handler": rate(members.INVITATIONS),
    "A stable's picture as stored": [stables.PICTURE_SIDE],
    "Belts, and a belt's name": [MAX_BELTS, MAX_BELT_NAME_LENGTH],
    "A search": [folding.MAX_QUERY_LENGTH, folding.MAX_TERMS],
    # The league and its seasons
    "The league's name, and its address": [founding.MAX_NAME_LENGTH, founding.MAX_ADDRESS_LENGTH],
    "The limit on a forum post": [forums.SHORTEST_POST, forums.LONGEST_POST],
    "A season's name, and a team's": [NAME.limit, teams.MAX_TEAM_NAME_LENGTH],
    "Starting HP": [*RANGES["starting_hp"]],
    "HP cap": [RANGES["hp_cap"][1]],
    "Move caps": [*RANGES["move_caps"]],
    "HP for an award": [*RANGES["award_hp"]],
    "Teams": [*RANGES["team_count"]],
    "Team size": [*RANGES["team_size"]],
    "Time for a draft pick": [
        RANGES["pick_minutes"][0],
        RANGES["pick_minutes"][1] / 24 / 60,
    ],
    "Weeks in a season": [MAX_WEEKS],
    "Points for a win, and for a draw": [
        *RANGES["win_points"],
        *RANGES["draw_points"],
    ],
    "Weeks between shows": [*RANGES["weeks_between_shows"]],
    "Days to write": [*RANGES["days_to_write"]],
    "A season's limit on promos for a match": [*RANGES["promos_per_match"], *RANGES["promo_words"]],
    "A season's time limit": [*RANGES["time_limit"]],
    "The week of the trade deadline": [*RANGES["last_trade_week"]],
    "A team's budget for bids": [*RANGES["bid_budget"]],
    "A deck": [deck.MAX_CARDS, deck.MAX_COPIES, deck.MAX_CARD_NAME_LENGTH],
    "A pool of referees": [MAX_REFEREES, legality.MAX_NAME_LENGTH],
    "Wrestlers in an entered placing, or a captain's ranked list": [MAX_RANKED],
    "Wrestlers ticked one by one at the rollover": [MOST_TICKS],
    "A vote for an award": [DAYS_TO_VOTE, MOST_DAYS_AHEAD],
    "A season's knock-out cups, and a cup's name": [MAX_CUPS, MAX_CUP_NAME_LENGTH],
    "Entrants in a cup": [2, MAX_CUP_ENTRANTS],
    "Cup ties that go on a card by themselves": [MOST_TIES_TO_A_CARD],
    "A Discord webhook's address": [address.MAX_ADDRESS_LENGTH],
    "A promo's opening in Discord": [EXCERPT_LENGTH],
    "A whole show in Discord": [whole_show.MOST_PARTS],
    # The market
    "A team's pending trade offers": [trades.MAX_PENDING_OFFERS],
    "Trade offers by one handler": rate(trades.OFFERS),
    "A captain's bids in a round": [bids.MAX_BIDS],
    "The time left to bid, when a round is opened or extended": [
        rounds.SHORTEST_ROUND.seconds / 3600,
        rounds.LONGEST_ROUND.days,
    ],
    # The Lab
    "A handler's work in a day, from midnight UTC": [
        quota.DAILY_WORK,
        quota.COMMISSIONERS_DAILY_WORK,
    ],
    "Questions that a handler has running": [quota.MOST_RUNS_AT_ONCE],
    # Requests
    "Any request": [MAX_REQUEST_BYTES / MB, site.DATA_UPLOAD_MAX_MEMORY_SIZE / MB],
    # The API
    "Requests in a minute": [throttling.A_MINUTE["reads"], throttling.A_MINUTE["changes"]],
    "A request's body": [bodies.MOST_MEGABYTES, bodies.DEEPEST],
    "A page of a list": [lists.PAGE_SIZE, lists.LARGEST_PAGE],
    "A filter's search text": [lists.LONGEST_SEARCH],
    "A handler's tokens, and a token's name": [tokens.MOST_TOKENS, MAX_TOKEN_NAME_LENGTH],
    # The command line
    "A card, or a match to verify": [card_file.MAX_CARD_BYTES / MB, json_reader.MAX_PROBLEMS],
    "Values of any kind in one bout's JSON, or in a match to verify": [card_file.MAX_BOUT_VALUES],
    "A seed": [bout.MAX_SEED_LENGTH],
    "Given dice in a bout": [bout.MAX_DICE],
    "`--matches`, and `--jobs`": [odds.MAX_MATCHES, odds.MAX_JOBS],
    # Backups
    "A backup to restore": [archive.MAX_GIGABYTES, archive.MAX_FILES, archive.MAX_ROW_MEGABYTES],
    "A request to the bucket for copies": [places.SECONDS_FOR_A_PIECE, places.PIECE_MEGABYTES],
    "Downloads of a backup": rate(download.DOWNLOADS),
    # How long things are kept
    "Notices": [tidying.NOTICES_KEPT_FOR.days],
    "Visitors' exhibitions": [exhibitions.MOST_EXHIBITIONS_KEPT],
    "Revisions of a piece or an entry": [MOST_REVISIONS],
    "Handlers' answers from the Lab": [
        runs.MOST_HANDLERS_RUNS_KEPT,
        runs.HANDLERS_RUNS_KEPT_FOR.days,
    ],
    "The site's own answers, such as odds": [runs.MOST_SITE_RUNS_KEPT],
    "Expired invitations, and the record of posts to Discord, but for writing": [
        tidying.SPENT_KEPT_FOR.days
    ],
    "A failure on the health page": [failures.KEPT_FOR.days],
    "A picture's file that a crash left with no owner": [pruning.STRAY_PICTURES_KEPT_FOR.days],
}


def test_every_row_has_the_codes_figures(pytestconfig):
    page = (pytestconfig.rootpath / "docs/help/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (?!What \|)(.+) \| (.+) \|$", page, re.MULTILINE)
    stated = {
        what: [int(figure) for figure in re.findall(r"\b\d+\b", limit.replace(",", ""))]
        for what, limit in rows
    }
    assert stated == FIGURES


def test_every_rate_limit_has_a_row():
    get_resolver().check()  # imports every page, and so every action
    ours = ("legion.", "roster.", "matches.", "league.")
    in_code = {
        limit
        for name, module in list(sys.modules.items())
        if name.startswith(ours)
        for limit in vars(module).values()
        if type(limit) is RateLimit
    }
    assert in_code == rates_listed

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legion.engine.legality import MAX_NAME_LENGTH
from matches.results import corrections
from matches.results.models import Outcome
from matches.shows.models import Entrant, Match
from matches.stories.discord.messages import with_pings
from matches.stories.discord.wording import messages_for
from matches.stories.models import Post
from tests.support.discord import faults_in

AWKWARD = ['Zoë "O\'Dea" <3 [b]', "=1+1", "@everyone", "||", "`", "\\", "<@1>", "# ", "🤼" * 60]
names = st.lists(st.sampled_from([*AWKWARD, "*_~" * 20, "[a](https://b.example)"]), min_size=1).map(
    lambda bits: " ".join("".join(bits)[:MAX_NAME_LENGTH].split())
)
SPOILER = re.compile(r"\|\|`([^`|]+)`\|\|")


def described(messages):
    return [embed["description"] for message in messages for embed in message.get("embeds", [])]


def results_of(show):
    return "\n\n".join(described(messages_for(Post(kind="results", show=show))))


@pytest.mark.slow
def test_any_card_fits_with_whole_spoilers_and_names_as_text(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    shapes = st.tuples(st.integers(2, 40), st.integers(1, 5)) | st.just((2, 60))

    @settings(max_examples=20)
    @given(st.lists(names, min_size=1, max_size=5), st.lists(shapes, min_size=1, max_size=12))
    def check(cast, card):
        show.matches.all().delete()
        entrants, longest_label = [], cast[0][: Match._meta.get_field("stipulation").max_length]
        for sides, size in card:
            match = Match.objects.create(show=show, type="battle-royal", stipulation=longest_label)
            entrants += [
                Entrant(match=match, side=n // size, name=cast[n % len(cast)])
                for n in range(sides * size)
            ]
        Entrant.objects.bulk_create(entrants)
        for kind, show.state in (("card", "announced"), ("results", "published")):
            show.title = cast[0]
            messages = messages_for(Post(kind=kind, show=show))
            assert not any(map(faults_in, messages))
            assert all(m["allowed_mentions"] == {"parse": [], "users": []} for m in messages)
            shown, spoilers = [], 0
            for page in described(messages):
                page, found = SPOILER.subn("", page)
                spoilers += found
                for line in page.splitlines():
                    if line and not line.startswith(("**", "Finish:")):
                        line = line.removeprefix("vs. ").removeprefix("& ").strip()
                        assert not re.search(r"[\\|`*_~<@#\[]", re.sub(r"\\\W|\\_", "", line))
                        shown += re.sub(r"\\(.)", r"\1", line).split(" & ")
            assert shown == [entrant.name for entrant in entrants]
            assert spoilers == (sum(sides + 1 for sides, _ in card) if kind == "results" else 0)

    check()


def test_results_have_one_shape_however_the_match_ended(fed):
    show = fed.show(1, "A1 v B1")
    match = show.matches.get()
    outcome = match.outcomes.get()
    rolled = results_of(show)
    winner = ("A1", "B1")[outcome.winning_sides[0]]
    assert f"||`WINS..`|| {winner}" in rolled
    assert (rolled.count("WINS"), rolled.count("LOST")) == (1, 1)
    assert outcome.by in rolled
    texts = [rolled]
    for by, side in (("forfeit", 0), ("disqualification", 1), ("draw", None), ("no-contest", None)):
        corrections.enter_ruling(
            actor=fed.booker, match=match, by=Outcome.By(by), against=side, reason="Seen on tape"
        )
        texts.append(results_of(show))
    assert len(set(texts)) == 5
    assert len({SPOILER.sub(lambda found: "#" * len(found[1]), text) for text in texts}) == 1


def test_a_rolled_show_has_no_results_to_post_and_the_same_card(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    assert messages_for(Post(kind="results", show=show)) == []
    assert described(messages_for(Post(kind="card", show=show))) == ["**Singles**\nA1\nvs. B1"]


def test_a_card_gives_its_house_rules_and_what_each_match_is_for(fed):
    fed.turn_on("cards", "time_limits")
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    show.matches.filter(position=2).update(cup_tie="Iron Cup: Final")
    (message,) = messages_for(Post(kind="card", show=show))
    assert "House rules: Strategy cards · Time limits." in message["content"]
    assert described([message])[0].replace("\\", "").splitlines()[::4] == [
        "**Singles** · Billed as opener · 40-turn time limit",
        "**Singles** · Iron Cup: Final · Billed as main event · No time limit",
    ]


def test_a_crowd_is_pinged_once_each_and_nobody_else_is_allowed():
    for first in (1, 10**18):
        users = [str(first + n) for n in range(250)]
        messages = with_pings("Sheets are due.", users * 2)
        assert not any(map(faults_in, messages))
        pinged = [re.findall(r"<@(\d+)>", message["content"]) for message in messages]
        assert [m["allowed_mentions"] for m in messages] == [
            {"parse": [], "users": group} for group in pinged
        ]
        assert [user for group in pinged for user in group] == users

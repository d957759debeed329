import pytest

from legion.engine.progression import Award
from roster.seasons.models import Season
from roster.wrestlers import ledger
from roster.wrestlers.models import Wrestler
from tests.support.people import make_wrestler

pytestmark = pytest.mark.django_db


def give(wrestler, award, source):
    return ledger.enter_award(wrestler, Season.current(), award, hp=award.hp, source=source)


def next_season():
    number = Season.current().number + 1
    return Season.objects.create(number=number, name=f"Season {number}")


def test_the_rulebooks_season_through_the_ledger():
    oph = make_wrestler("OPH")
    steps = [oph.hp]
    for week, award in enumerate(
        [Award.CAPTAIN, Award.WEEKLY, Award.WEEKLY, Award.ZENITH, Award.IRON_MAN]
    ):
        give(oph, award, f"week {week}")
        steps.append(oph.hp)
    ledger.carry_over(oph, next_season())
    oph.refresh_from_db()
    assert [*steps, oph.hp] == [60, 70, 73, 76, 81, 87, 74]
    assert (oph.level, oph.highest_level, oph.points) == (2, 3, 18)


def test_a_source_gives_its_award_once_and_can_change_its_mind():
    ann, bo = make_wrestler("Ann"), make_wrestler("Bo")
    for winner in (ann, ann, bo, ann):
        ledger.settle_award([winner], Season.current(), Award.WEEKLY, hp=3, source="show 1")
    assert [w.hp for w in Wrestler.objects.all()] == [63, 60]
    assert [entry.hp for entry in ann.ledger.all()] == [0, 3, -3, 3]


def test_revoking_takes_back_the_level_and_its_points():
    ann = make_wrestler("Ann")
    entry = give(ann, Award.CAPTAIN, "draft")
    Wrestler.objects.update(speed=6, agility=5, points_spent=["AGY", "SPD"])
    ledger.enter_revocation(entry, note="The wrong Ann")
    ann.refresh_from_db()
    assert (ann.hp, ann.points, list(ann.attributes.values())) == (60, 14, [5, 5, 4])


def test_hp_halves_for_each_season_sat_out():
    ann = make_wrestler("Ann", hp=87)
    next_season()
    ledger.carry_over(ann, next_season())
    ledger.carry_over(ann, Season.current())
    assert (ann.hp, ann.ledger.count()) == (67, 2)


def test_the_copied_figures_can_be_rebuilt():
    ann = make_wrestler("Ann", hp=72, level=4, cups=2)
    give(ann, Award.DUNN_CUP, "cup")
    Wrestler.objects.update(hp=1, level=1, highest_level=1, cups=0)
    ledger.settle_figures(Wrestler.objects.get())
    figures = Wrestler.objects.values_list("hp", "level", "highest_level", "cups").get()
    assert figures == (ann.hp, ann.level, ann.highest_level, ann.cups) == (80, 3, 4, 3)


def test_champions_are_all_cup_winners_or_the_last_ones():
    ann, bo, _ = (make_wrestler(name) for name in ("Ann", "Bo", "Cy"))
    give(ann, Award.DUNN_CUP, "cup 1")
    next_season()
    give(bo, Award.DUNN_CUP, "cup 2")
    season = next_season()
    assert ledger.champion_ids(season) == {ann.pk, bo.pk}
    season.champions = Season.Champions.LAST
    assert ledger.champion_ids(season) == {bo.pk}

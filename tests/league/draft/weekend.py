"""A league at draft weekend, for tests."""

from league.draft.captains import name_captains
from league.draft.picks import make_pick, set_ranked_list, start_draft
from league.draft.stages import stage_of
from league.draft.survival import enter_placing
from league.draft.turns import turn_of
from roster.accounts.models import Handler, Role
from roster.seasons.models import Season
from tests.support.copies import built_or_copied
from tests.support.people import make_handler, make_wrestler


def _sign(count, after=0):
    numbers = range(after + 1, after + count + 1)
    return [make_wrestler(f"W{number}", make_handler(f"w{number}")) for number in numbers]


def _gather(wrestlers, teams, size):
    season = Season.current()
    season.team_count, season.team_size = teams, size
    season.save()
    return season, _sign(wrestlers)


class Weekend:
    """Wrestlers W1, W2 and so on, placed in that order. The handler of W1 is `w1`."""

    def __init__(self, wrestlers=7, teams=2, size=3):
        self.boss = Handler.objects.filter(role=Role.COMMISSIONER).first() or make_handler(
            "commissioner", Role.COMMISSIONER
        )
        self.season, self.wrestlers = built_or_copied(_gather, wrestlers, teams, size)

    def sign(self, count):
        self.wrestlers += _sign(count, after=len(self.wrestlers))

    def __getitem__(self, number):
        self.wrestlers[number - 1].refresh_from_db()
        return self.wrestlers[number - 1]

    def run(self, act, **options):
        return act(actor=self.boss, season=self.season, **options)

    def placed(self):
        self.run(enter_placing, wrestlers=self.wrestlers)
        return self

    def named(self):
        self.placed().run(name_captains)
        return self

    def started(self):
        self.named().run(start_draft)
        return self

    def team(self, number):
        return self.season.teams.get(number=number)

    @property
    def stage(self):
        return stage_of(self.season)

    @property
    def turn(self):
        return turn_of(self.season)

    def pick(self, *numbers):
        for number in numbers:
            turn = self.turn
            captain = turn.team.memberships.first().wrestler.handler
            make_pick(actor=captain, team=turn.team, wrestler=self[number], number=turn.number)

    def rank(self, team, *numbers, at_once=False):
        wanted = [self[number] for number in numbers]
        actor = self[team].handler
        set_ranked_list(actor=actor, team=self.team(team), wrestlers=wanted, at_once=at_once)

    def sides(self):
        return [
            " ".join(place.wrestler.name for place in team.memberships.current())
            for team in self.season.teams.all()
        ]

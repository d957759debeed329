"""A study that is one round of trials, in named groups."""

from collections.abc import Callable
from itertools import islice

from league.lab.studies.study import Json, Rounds, Study
from league.lab.studies.trials import Trial, roll_trials, total_of

Groups = dict[str, list[Trial]]


def study_of_groups(name: str, groups_for: Callable[[Json], Groups]) -> Study:
    """Its result has each group's matches summed up, as `Summary.from_json` reads them."""

    def rounds(inputs: Json) -> Rounds:
        groups = groups_for(inputs)
        rolled = yield from roll_trials([trial for group in groups.values() for trial in group])
        summaries = iter(rolled)
        return {
            name: total_of(list(islice(summaries, len(group)))).to_json()
            for name, group in groups.items()
        }

    def work(inputs: Json) -> int:
        return sum(trial.work for group in groups_for(inputs).values() for trial in group)

    return Study(name, rounds, work)

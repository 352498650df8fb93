"""The scorers of recorded play against the models that they stand in for."""

import numpy as np
import pytest

from spacedebris.bots import Bot
from spacedebris.predict import CLASSIFIERS, GoalModel, batch, shooter
from spacedebris.predict.recorded import gather
from spacedebris.recording import Header, record_game
from spacedebris.sim import Rules


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Two games, so that each scorer must carry what it has learned from one run to the next."""
    folder, settings = tmp_path_factory.mktemp("games"), Rules(seconds=20).as_dict()
    paths = [
        record_game(folder, Header(seed=n, settings=settings), Bot("novice", 1, n).command) for n in (1, 2)
    ]
    (player,), _ = gather(dict.fromkeys(paths, "ann"))
    return list(player.runs())


@pytest.mark.parametrize("sees", ["raw", "abstract"])
@pytest.mark.parametrize("name", [*batch.NEED_NO_STATES, "means-ends"])
def test_a_scorer_gives_the_chances_of_its_model(runs, name, sees):
    measures = shooter.MEASURES + shooter.TIMING * (name == "means-ends") if sees == "abstract" else ()
    model = GoalModel(measures, name) if measures else GoalModel.unabstracted(shooter.raw_attributes, name)
    scorer = batch.MeansEnds(measures) if name == "means-ends" else batch.Votes(CLASSIFIERS[name](measures))
    quick, slow = (
        np.concatenate([each(run, getattr(run, sees)) for run in runs])
        for each in (scorer, batch.OneByOne(model, shooter.ACTIONS))
    )
    assert len(quick) > 100
    assert np.allclose(quick, slow)

import pytest

from tests.faults.trials import TRIALS
from tests.length import LONG


@pytest.mark.parametrize("name", TRIALS)
def test_no_acknowledged_action_is_lost_or_doubled_and_play_goes_on(name, tmp_path, postgres):
    trial = TRIALS[name]
    assert trial.run(tmp_path, postgres, max(trial.short, trial.full // 10) if LONG else trial.short)

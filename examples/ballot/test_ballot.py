import stateroom


def test_it_conforms():
    stateroom.check_game("ballot")

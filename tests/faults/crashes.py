"""Servers that die or stall while people play."""

import signal
from contextlib import ExitStack, contextmanager
from random import Random

from tests.faults.load import Load
from tests.server import Server

SERVERS = 3
KILLS_A_RESTART = 10
TAKING_OVER = "longest wait for play to go on through the others, s"


def kill_the_only_server(folder, _postgres, times):
    rng = Random(1)
    with Server(folder) as server:
        with Load([server]).running() as load:
            for _kill in range(times):
                load.play_a_while(rng)
                server.kill()
                server.start()
                load.restart_the_clock()
            load.goes_on()
        return {"times": times, **load.audit()}


def kill_one_of_three(folder, postgres, times):
    """The one that is killed stays dead until play has gone on without it."""
    rng, waits, restarts = Random(2), [], range(0, times, KILLS_A_RESTART)
    with _three_servers(folder, postgres) as servers:
        with Load(servers).running() as load:
            for kill in range(times):
                load.play_a_while(rng)
                (victim := rng.choice(servers)).kill()
                waits.append(load.goes_on())
                victim.start()
                if kill in restarts:
                    load.play_a_while(rng)
                    postgres.kill()
                    postgres.start()
                    load.recovers()
        return {
            "times": times,
            "crashes of the database": len(restarts),
            TAKING_OVER: max(waits),
            **load.audit(),
        }


def stall_one_of_three(folder, postgres, times):
    """It wakes with actions in hand that were judged against tables which have since moved on."""
    rng, waits = Random(3), []
    with _three_servers(folder, postgres) as servers:
        with Load(servers).running() as load:
            for _stall in range(times):
                load.play_a_while(rng)
                (sleeper := rng.choice(servers).process).send_signal(signal.SIGSTOP)
                waits.append(load.goes_on())
                sleeper.send_signal(signal.SIGCONT)
            load.goes_on()
        return {"times": times, TAKING_OVER: max(waits), **load.audit()}


@contextmanager
def _three_servers(folder, postgres):
    url, folders = postgres.new_database(), [folder / str(number) for number in range(SERVERS)]
    for each in folders:
        each.mkdir()
    with ExitStack() as stack:
        yield [stack.enter_context(Server(each, database=url)) for each in folders]

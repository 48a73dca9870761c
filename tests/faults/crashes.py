"""Servers that die or stall while people play."""

from random import Random

from tests.faults.load import Load
from tests.server import Server


def kill_the_only_server(folder, kills):
    rng = Random(1)
    with Server(folder) as server:
        with Load([server], f"sqlite:///{server.db}").running() as load:
            for _kill in range(kills):
                load.play_a_while(rng)
                server.kill()
                server.start()
            load.restart_the_clock()
            load.goes_on()
        return {"kills": kills, **load.audit()}

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models


class C(BaseConstants):
    NAME_IN_URL = "ballot"
    PLAYERS_PER_GROUP = 4
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    # All state on one row: the cheapest layout (one UPDATE per move, no move log).
    seq = models.IntegerField(initial=0)
    votes = models.StringField(initial="----")
    last = models.StringField(initial="000")


class Player(BasePlayer):
    pass


def view(g, seat):
    v = g.votes
    return {
        "seq": g.seq,
        "round": g.seq // 4,
        "voted": [c != "-" for c in v],
        "mine": None if v[seat] == "-" else int(v[seat]),
        "last": [int(c) for c in g.last],
    }


class Ballot(Page):
    @staticmethod
    def live_method(player, data):
        g, seat, choice = player.group, player.id_in_group - 1, data.get("choice")
        if choice not in (0, 1, 2) or g.votes[seat] != "-":
            return {seat + 1: view(g, seat)}
        v = g.votes[:seat] + str(choice) + g.votes[seat + 1 :]
        g.seq += 1
        if "-" not in v:
            g.last, v = "".join(str(v.count(c)) for c in "012"), "----"
        g.votes = v
        return {s + 1: view(g, s) for s in range(4)}


page_sequence = [Ballot]

"""How a proposal becomes a policy: by decree, or through a vote, a veto and an override (G1 to G4, G15)."""

from stateroom.engine import Ballot, Count, Scene
from stateroom.games.government import effects, events
from stateroom.games.government.events import Plan
from stateroom.games.government.printed import FAILED_MOTIONS, RULED_BY_ONE, Form, Policy
from stateroom.games.government.state import Motion, Stage, State, Turn


class Chamber:
    """One country's deciding, for the length of one action."""

    def __init__(self, state: State, turn: Turn, scene: Scene) -> None:
        self.state = state
        self.turn = turn
        self.scene = scene
        self.country = state.world.countries[turn.seat]

    @property
    def motion(self) -> Motion:
        assert self.turn.motion
        return self.turn.motion

    @property
    def president(self) -> str | None:
        deciding = self.state.world.countries[self.motion.seat]
        return deciding.leader if deciding.form is Form.REPUBLIC else None

    def propose(self, by: str, plan: Plan, hands: bool) -> None:
        self.turn.proposals += 1
        self.turn.motion = Motion(plan, self.country.id, Ballot(self.state.members(self.country)))
        if self.country.form in RULED_BY_ONE:
            self._succeed()
            return
        self.scene.tell(events.Proposed(self.country.id, by, plan))
        if not hands:
            self.vote(by, True)

    def vote(self, by: str, approve: bool) -> None:
        ballot = self.motion.ballot
        ballot.votes[by] = approve
        if ballot.certain():
            self._declare(ballot.count())

    def count_hands(self, ayes: int, noes: int) -> None:
        self._declare(self.motion.ballot.count_cast(ayes, noes))

    def close(self) -> None:
        if self.motion.stage is Stage.SIGNATURE:
            self.sign()
        else:
            count = self.motion.ballot.count()
            self.count_hands(count.ayes, count.noes)

    def sign(self) -> None:
        self.scene.tell(events.Signed(self.motion.seat))
        self._succeed()

    def veto(self, by: str) -> None:
        motion = self.motion
        self.scene.tell(events.Vetoed(motion.seat, by))
        members = self.state.members(self.state.world.countries[motion.seat])
        motion.stage, motion.ballot = Stage.OVERRIDE, Ballot(members, two_thirds=True)

    def _declare(self, count: Count) -> None:
        motion, president = self.motion, self.president
        if motion.stage is Stage.OVERRIDE:
            self.scene.tell(events.OverrideVoted(motion.seat, count))
        elif self.state.world.countries[motion.seat].form not in RULED_BY_ONE:
            self.scene.tell(events.Voted(motion.seat, motion.plan, count))
        if not count.carried:
            self._fail()
        elif motion.stage is Stage.VOTE and president and not motion.ballot.votes.get(president):
            motion.stage = Stage.SIGNATURE
        else:
            self._succeed()

    def _succeed(self) -> None:
        plan, world = self.motion.plan, self.state.world
        if plan.policy is not Policy.ADOPT or plan.target is None:
            effects.enact(self.state, self.country, plan, self.scene)
            self.turn.over = True
        elif self.motion.is_answer:
            world.adopt(self.country, world.countries[plan.target])
            self._answered(plan.target, accepted=True)
        else:
            self.scene.tell(events.StatehoodOffered(self.country.id, plan.target))
            self.turn.motion = Motion(
                plan, plan.target, Ballot(self.state.deciders(world.countries[plan.target]))
            )

    def _fail(self) -> None:
        if self.motion.is_answer:
            self._answered(self.motion.seat, accepted=False)
            return
        self.turn.motion = None
        self.turn.failures += 1
        if self.turn.failures == FAILED_MOTIONS:
            self.scene.tell(events.Deadlocked(self.country.id))
            self.turn.over = True

    def _answered(self, target: str, accepted: bool) -> None:
        self.scene.tell(events.StatehoodAnswered(self.country.id, target, accepted))
        self.turn.over = True

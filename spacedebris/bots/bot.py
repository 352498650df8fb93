"""A scripted player: looks, picks a plan, and presses keys at a human pace."""

from typing import Final

from mypy_extensions import i64

from spacedebris.bots.dodging import danger, within_reach
from spacedebris.bots.eyes import Eyes
from spacedebris.bots.habits import STYLES, Habits, style_named
from spacedebris.bots.plans import Goal, bank, collect, enemy_overhead, hunt
from spacedebris.sim.commands import Command, command
from spacedebris.sim.dice import Dice
from spacedebris.sim.ship import axis_speed
from spacedebris.sim.units import PIXEL, size
from spacedebris.sim.world import Scene

HUNT: Final = 0
BANK: Final = 1
REST: Final = 2
WANDER: Final = 3
INERTIA: Final = 14  # a change of direction must gain this many pixels


class Bot:
    """`player_seed` fixes who the player is, and `game_seed` how they play today."""

    def __init__(self, style: str, player_seed: int, game_seed: int = 0) -> None:
        style = style_named(style)
        person = Dice(player_seed * 8 + STYLES.index(style))
        self.style: str = style
        self.player: str = f"bot-{style}-{player_seed}"
        self._dice: Dice = Dice(game_seed ^ person.between(0, 1 << 30))
        self._habits: Habits = Habits(style, person, self._dice)
        self._eyes: Eyes = Eyes(self._habits, self._dice.between(0, 1 << 30))
        self._plan: i64 = REST
        self._spot: Goal = Goal(0, 0)
        self._spraying: bool = False
        self._dx: i64 = 0
        self._dy: i64 = 0
        self._replan_at: i64 = 0
        self._decide_at: i64 = 0
        self._stop_at: i64 = 0
        self._cease_at: i64 = 0

    def command(self, scene: Scene) -> Command:
        """The keys held on the coming tick. Call it once a tick."""
        if scene.tick >= self._stop_at:
            self._dx = self._dy = 0
        if scene.tick >= self._decide_at:
            self._decide(scene)
        return command(self._dx, self._dy, scene.tick < self._cease_at)

    def _decide(self, scene: Scene) -> None:
        habits, eyes, dice = self._habits, self._eyes, self._dice
        wait = dice.between(habits.pace * 3 // 4, habits.pace * 5 // 4)
        self._decide_at = scene.tick + wait
        eyes.look(scene)
        if scene.tick >= self._replan_at:
            self._replan(scene)
        prize = collect(scene, eyes)
        goal = prize or self._goal(scene)
        self._steer(scene, goal, wait)
        careless = self._spraying and (prize is None or habits.greed < 60)
        wants_fire = goal.fire or careless or (prize is None and enemy_overhead(scene, eyes))
        if wants_fire and scene.tick > self._cease_at:
            self._cease_at = scene.tick + dice.between(habits.burst // 2 + 1, habits.burst * 3 // 2 + 1)

    def _replan(self, scene: Scene) -> None:
        habits, dice = self._habits, self._dice
        self._replan_at = scene.tick + dice.between(60, 180)
        self._spraying = dice.chance(habits.spray)
        roll = dice.between(0, habits.hunt + habits.bank + habits.rest + habits.wander)
        if roll < habits.hunt:
            self._plan = HUNT
        elif roll < habits.hunt + habits.bank:
            self._plan = BANK
        else:
            self._plan = REST if roll < habits.hunt + habits.bank + habits.rest else WANDER
        roam: i64 = 330 if self._plan == WANDER else 90
        x = habits.column + dice.between(-roam, roam)
        y = min(habits.row + dice.between(-roam // 2, roam // 3), 715)
        self._spot = Goal(max(60, min(x, 964)) * PIXEL, y * PIXEL)

    def _goal(self, scene: Scene) -> Goal:
        if self._plan == HUNT:
            return hunt(scene, self._eyes) or self._spot
        if self._plan == BANK:
            return bank(scene, self._eyes) or self._spot
        return self._spot

    def _steer(self, scene: Scene, goal: Goal, wait: i64) -> None:
        """Take the direction that best trades nearing the goal against danger."""
        ship = scene.ship
        threats = within_reach(ship, self._eyes.threats, axis_speed(scene.rules.ship_speed, False))
        to_x, to_y = goal.x - ship.x, goal.y - ship.y
        if size(to_y) < 40 * PIXEL:  # height matters less than the column
            to_y = 0
        safe_here = danger(ship, threats, 0, 0) == 0
        held_x, held_y = self._dx, self._dy
        least: i64 = 1 << 40
        for direction in range(i64(9)):
            dx, dy = (direction + 1) % 3 - 1, (direction // 3 + 1) % 3 - 1
            speed = axis_speed(scene.rules.ship_speed, dx != 0 and dy != 0)
            ticks = wait
            if safe_here and dx * to_x > 0 and dy == 0:  # a tap, to line up
                ticks = max(2, min(wait, (size(to_x) + speed // 2) // speed))
            cost = (size(to_x - dx * speed * ticks) * 2 + size(to_y - dy * speed * ticks)) // PIXEL
            cost += danger(ship, threats, dx * speed, dy * speed) * self._habits.caution // 1000
            if (dx != held_x or dy != held_y) and direction != 0:
                cost += INERTIA
            if cost < least:
                least = cost
                self._dx, self._dy = dx, dy
                self._stop_at = scene.tick + ticks + (1 if ticks == wait else 0)

"""Small scenes, played in the real simulation, whose words are worked out by hand."""

import pytest

from spacedebris.errors import InputError
from spacedebris.sim import IDLE, PIXEL, Rules, Tape, World, command, step
from spacedebris.sim import bodies as b
from spacedebris.sim.enemies import HOLD, STRAIGHT, make_enemy
from spacedebris.sim.powerups import make_powerup
from spacedebris.telemetry import Frames, Sampling, parse_grid, snapshot, tokenize

EVERY_TICK = Sampling("interval", 1)
SHIP_CELL = 6 * 11 + 5  # (512, 660) on 11x8
CELL = 1 * 11 + 2  # (200, 120)


class Stage:
    def __init__(self, **rules):
        self.world = World(1, Rules(enemy_percent=0, asteroid_percent=0, powerup_percent=0, **rules))
        self.tape = Tape()

    def put(self, name, x=200, y=120):
        rules, x, y = self.world.rules, x * PIXEL, y * PIXEL
        kind = b.KINDS.index(name.split()[-1])
        if kind == b.ASTEROID:
            body = b.Asteroid(x, y, 1)
            if name == "energized asteroid":
                body.state, body.timer = b.ENERGIZED, 50
        elif kind in (b.CARRIER, b.FIGHTER, b.BOSS):
            body = make_enemy(rules, kind, x, y, STRAIGHT if name.startswith("firing") else HOLD)
            if name.startswith("firing"):
                body.state, body.timer = b.WINDING_UP, 1
            if name.startswith("dying"):
                body.health = 1
        elif kind in (b.LIFE, b.SHIELD):
            body = make_powerup(rules, kind, x, y)
        else:
            body = b.Body(kind, x, y)
            body.health = 100 if name.startswith("deadly") else 1
        self.world.add(body)
        return self

    def play(self, *commands):
        for held in commands or [IDLE]:
            step(self.world, held)
            self.tape.capture(self.world, held)
        return self

    def words(self, kind, sampling=EVERY_TICK, cells="states"):
        return tokenize(Frames.from_tape(self.tape), kind, sampling, cells)

    def fields(self, kind, **options):
        return self.words(kind, **options)[-1].word.split("_")


def test_a_whole_grid_word():
    stage = Stage().put("asteroid", 0, 0).put("fighter", 1023, 383).play()
    assert stage.words("grid", Sampling(grid=(3, 2)))[0].word == "1_0_32_0_8_0_0_3_100"


@pytest.mark.parametrize(
    ("bodies", "code"),
    [
        ([], 0),
        (["asteroid"], 1),
        (["life"], 2),
        (["shield"], 4),
        (["carrier"], 16),
        (["boss"], 16),
        (["fighter"], 32),
        (["player_laser"], 64),
        (["carrier_laser"], 128),
        (["fighter_laser"], 256),
        (["asteroid", "asteroid", "fighter", "life"], 1 + 32 + 2),
        (["asteroid", "player_laser"], 1 + 2**9),
        (["carrier", "player_laser"], 16 + 2**14),
        (["boss", "player_laser"], 16 + 2**14),
        (["carrier", "energized asteroid"], 16 + 2**15 + 2**17 + 1 + 2**9),
        (["firing carrier"], 16 + 2**16 + 128),
        (["dying carrier", "player_laser"], 16 + 2**14 + 2**17),
        (["fighter", "player_laser"], 32 + 2**18),
        (["fighter", "energized asteroid"], 32 + 2**19 + 2**21 + 1 + 2**9),
        (["firing fighter"], 32 + 2**20 + 256),
        (["dying fighter", "player_laser"], 32 + 2**18 + 2**21),
        (["life", "player_laser"], 2 + 2**22),
        (["shield", "player_laser"], 4 + 2**23),
    ],
)
def test_cell_states(bodies, code):
    stage = Stage()
    for name in bodies:
        stage.put(name)
    expected = [0] * 88
    expected[SHIP_CELL], expected[CELL] = 8, code
    assert list(map(int, stage.play().fields("grid")[:88])) == expected
    assert int(stage.fields("grid", cells="entities")[CELL]) == code % 512


@pytest.mark.parametrize(
    ("body", "held", "code", "tail"),
    [
        ("carrier_laser", IDLE, 8 + 2**10, ["0", "3", "99"]),
        ("fighter_laser", IDLE, 8 + 2**11, ["0", "3", "99"]),
        ("deadly fighter_laser", IDLE, 8 + 2**11 + 2**12, ["0", "2", "0"]),
        ("life", command(fire=True), 8 + 2**13 + 64, ["50", "4", "100"]),
    ],
)
def test_the_ships_cell_states(body, held, code, tail):
    fields = Stage().put(body, 512, 660).play(held).fields("grid")
    assert (int(fields[SHIP_CELL]), fields[88:]) == (code, tail)


def test_a_passing_state_lasts_as_the_rules_say():
    stage = Stage(hit_ticks=3).put("carrier").put("player_laser").play(*[IDLE] * 5)
    assert [int(word.word.split("_")[CELL]) for word in stage.words("grid")] == [16400] * 3 + [16] * 2


@pytest.mark.parametrize(
    ("x", "y", "cell"),
    [(93, 95, 0), (94, 96, 12), (1023, 767, 87), (-1, 5, None), (1024, 5, None), (5, 768, None)],
)
def test_a_body_is_in_the_cell_of_its_centre(x, y, cell):
    fields = Stage().put("asteroid", x, y).play().fields("grid")[:88]
    assert [index for index, code in enumerate(fields) if code == "1"] == ([] if cell is None else [cell])


def test_every_holistic_feature():
    stage = Stage()
    for name, times in [("life", 1), ("shield", 2)]:
        for _ in range(times):
            stage.put(name, 512, 660)
    stage.put("asteroid", 900, 300).put("player_laser", 900, 300)
    stage.put("carrier", 100, 100).put("fighter", 300, 100)  # both far
    for x in (100, 100, 300, 300, 300):
        stage.put("player_laser", x, 100)
    stage.put("fighter", 506, 510).put("carrier", 506, 360)  # 150 and 300 from where the ship will be
    stage.put("fighter", 657, 660).put("fighter", 205, 660)  # 151 and 301
    stage.put("fighter", 500, -40).put("asteroid", 500, -40)  # off the screen
    stage.put("dying fighter", 800, 100).put("player_laser", 800, 100)  # a wreck is no threat
    stage.put("asteroid", 20, 400).put("asteroid", 20, 500).put("asteroid", 20, 600)
    for name, times in [("player_laser", 7), ("carrier_laser", 8), ("fighter_laser", 9)]:
        for _ in range(times):
            stage.put(name, 950, 700)
    stage.put("fighter_laser", 512, 660)
    assert stage.play(command(dx=-1)).words("holistic", Sampling("events"))[0].word == "_".join(
        [
            "move_-96_-276",  # 6 px a tick, for 1 + 15 ticks
            "1_3_6",  # very close, close, on screen
            "7_8_9",  # lasers
            "-6_-276",
            "1_2",  # upgrades
            "1_4",  # asteroids hit and visible
            "2_4",  # hits on carriers and on fighters
            "250_4_99",
        ]
    )


def test_the_target_has_y_up_and_stops_at_the_edge():
    assert Stage().play(command(dy=-1)).fields("holistic")[1:3] == ["0", "-180"]
    assert Stage().play(command(dy=1)).fields("holistic")[1:3] == ["0", "-336"]


def test_each_action_gives_its_own_sample():
    held = [
        IDLE,
        command(1),
        command(1),
        command(1, 1, True),
        command(fire=True),
        command(difficulty=2),
        command(-1),
    ]
    words = Stage().play(*held).words("holistic", Sampling("both", 50))
    assert [(word.tick, word.time_ms, word.trigger, word.word.split("_")[0]) for word in words] == [
        (0, 0, "interval", "idle"),
        (1, 16, "event", "move"),
        (3, 50, "interval", "fire"),
        (3, 50, "event", "move"),
        (3, 50, "event", "fire"),
        (4, 66, "event", "stop"),
        (5, 83, "event", "cease"),
        (6, 100, "interval", "move"),
        (6, 100, "event", "move"),
    ]


def test_an_interval_between_ticks_does_not_drift():
    words = Stage().play(*[IDLE] * 600).words("grid", Sampling("interval", 40))
    assert len(words) == 250
    assert all(0 <= word.time_ms - 40 * index < 17 for index, word in enumerate(words))


def test_a_snapshot_shows_the_world():
    stage = Stage().put("firing fighter", 200, 120).play(command(dx=-1))
    frame = snapshot(stage.world)
    assert [
        (body.id, body.kind, body.x, body.y, body.vx, body.vy, body.state, body.health)
        for body in frame.bodies
    ] == [
        (body.id, body.kind, body.x // PIXEL, body.y // PIXEL, body.vx, body.vy, body.state, body.health)
        for body in stage.world.bodies
    ]
    assert (frame.tick, frame.lives, frame.shield, frame.wave, len(frame.bodies)) == (0, 3, 100, 1, 3)


def test_grids_as_people_type_them():
    assert {parse_grid(text) for text in ("12x6", "12X6", " 12 x 6 ", "12×6")} == {(12, 6)}
    for bad in ("12", "ax6", "0x6", "1000x700"):
        with pytest.raises(InputError, match="11x8"):
            Sampling(grid=parse_grid(bad))

import pytest

from spacedebris.sim import IDLE, PIXEL, Rules, Tape, World
from spacedebris.sim.tape import STATUS
from spacedebris.telemetry import BodyView, Frames


def taken_down(change):
    world, tape = World(1, Rules()), Tape()
    change(world)
    tape.capture(world, IDLE)
    return Frames.from_tape(tape)[0], tape.digest


@pytest.mark.parametrize("field", BodyView._fields[1:])
def test_each_field_of_a_body_is_stored_in_its_place_and_digested(field):
    step = PIXEL if field in ("x", "y") else 1
    before, digest = taken_down(lambda world: None)
    after, changed = taken_down(lambda world: setattr(world.ship, field, getattr(world.ship, field) + step))
    (ship,) = before.bodies
    assert after.bodies == [ship._replace(**{field: getattr(ship, field) + 1})]
    assert changed != digest


@pytest.mark.parametrize("field", [name for name in STATUS if name not in ("bodies", "shield")])
def test_each_total_is_stored_in_its_place_and_digested(field):
    before, digest = taken_down(lambda world: None)
    after, changed = taken_down(lambda world: setattr(world, field, 77))
    assert after == before._replace(**{field: 77})
    assert changed != digest

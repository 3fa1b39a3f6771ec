"""What is particular to Python: exceptions, arrays that are kept, threads and signals."""
import copy
import gc
import importlib.metadata
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import navsim


@pytest.fixture
def world():
    crowd = navsim.SpawnNpc(id=1, count=200, tags="geese", order=navsim.Wander())
    return navsim.World(navsim.WorldSetup(grid=navsim.GridSetup(width=40, height=40), npcs=[crowd]))


def test_the_package_has_the_version_of_the_engine():
    assert navsim.__version__ == importlib.metadata.version("navsim")


def test_an_error_has_the_message_of_the_loader(tmp_path):
    (tmp_path / "mine é.yaml").write_text("ticks: 5\ngird: {}\n")
    with pytest.raises(navsim.InputError, match="(?s)mine é.yaml:2:1: .*did you mean `grid`"):
        navsim.Scenario.load(tmp_path / "mine é.yaml")
    with pytest.raises(navsim.InputError, match="gone"):
        navsim.Scenario.load(tmp_path / "gone\udcff.yaml")
    with pytest.raises(navsim.InputError, match="snapshot"):
        navsim.World.load(b"nonsense")


@pytest.mark.parametrize("command, error, message", [
    (navsim.GoTo(npc=1, to=(1,)), ValueError, "`to` must be"),
    (navsim.GoTo(npc=1, to="12"), TypeError, "`to` must be"),
    (navsim.GoTo(npc=-1, to=(1, 1)), ValueError, "`npc` must be a whole number"),
    (navsim.Hold(npc=1, urgency="hihg"), ValueError, "did you mean `high`"),
    (navsim.Hold(npc=1, queue="no"), TypeError, "True or False"),
    (navsim.SetCell(at=(1.5, 1), cell="#"), ValueError, "whole number"),
    (navsim.Push(npc=1, velocity=(1, 0), time=0.5), TypeError, "timedelta"),
    (navsim.Say(npc=1, text="a\0b"), ValueError, "zero character"),
    (navsim.SpawnNpc(id=900, order=navsim.Stop(npc=1)), TypeError, "`order` cannot be"),
    (navsim.Hold(), TypeError, "`npc` must be an NPC's id, name or tag, not None"),
    (navsim.Hold(npc=b"g"), TypeError, "`npc` must be"),
    (navsim.Hold(npc=True), TypeError, "`npc` must be"),
    (navsim.Hold, TypeError, "cannot be"),
    (navsim.LevelQuery(), TypeError, "cannot be"),
    ("{do: goto}", navsim.InputError, "go_to"),
])
def test_a_mistake_in_a_command_names_its_member_and_queues_nothing(world, command, error, message):
    before = world.save()
    with pytest.raises(error, match=message):
        world.apply(command)
    assert world.save() == before


def test_what_numpy_gives_can_go_into_a_command(world):
    twin = copy.deepcopy(world)
    world.apply(navsim.GoTo(npc=world.npcs.id[:2], to=world.npcs.pos[9], queue=np.True_, within=np.float32(2)))
    twin.apply(navsim.GoTo(npc=[1, 2], to=twin.npcs.pos[9, :2].tolist(), queue=True, within=2))
    assert world.save() == twin.save()


def test_a_command_can_be_sent_as_text():
    assert navsim.GoTo(npc="geese", to=(1.5, 2)).to_text() == "{do: go_to, npc: geese, to: [1.5, 2]}"


def test_the_names_of_npcs_that_are_gone_take_no_memory():
    world = navsim.World(navsim.WorldSetup(grid=navsim.GridSetup(width=4, height=4)))

    def pages_after(names):
        for name in names:
            world.apply(navsim.SpawnNpc(id=1, at=(0, 0), name=f"{name}" + "x" * 500))
            world.apply(navsim.Remove(npc=1))
            world.step()
        return int(Path("/proc/self/statm").read_text().split()[1])

    before = pages_after(range(5000))
    assert pages_after(range(5000, 45000)) - before < 500


def test_an_array_that_is_kept_outlives_its_world():
    world = navsim.World(navsim.WorldSetup(grid=navsim.GridSetup(width=99, height=99), npcs=[navsim.SpawnNpc(id=1, at=(3, 4))]))
    kept = world.npcs.pos
    world.apply(navsim.Teleport(npc=1, to=(9, 9)))
    world.apply(navsim.SpawnNpc(id=2, count=2000))
    world.step()
    assert world.npcs.pos.shape == (2001, 3) and world.bugs.cell.shape == (0, 3)
    del world
    gc.collect()
    assert kept.tolist() == [[3, 4, 0]]


def test_another_thread_runs_during_a_step_and_a_signal_ends_it(world):
    def interrupt():
        time.sleep(0.05)  # Waking from this takes the GIL.
        signal.raise_signal(signal.SIGINT)

    world.apply(navsim.Hold(npc="geese"))
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        world.step(2_000_000)
    assert world.tick < 2_000_000
    world.step()


def test_threads_take_turns_on_one_world(world):
    alone = world.copy()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: world.step() or len(world.npcs.pos), range(200))) == {200}
    alone.step(200)
    assert world.digest == alone.digest


def test_a_rollback_plays_the_same_again(world):
    earlier = world.copy()
    assert world.advance(0.5) == 30
    digest, events = world.digest, world.events()
    world.copy_from(earlier)
    world.step(30)
    assert (world.digest, world.events()) == (digest, events) and events
    with pytest.raises(navsim.StateError, match="tick 0"):
        world.start_recording()

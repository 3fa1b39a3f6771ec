"""Checks a scenario in pytest."""
from pathlib import Path

import numpy as np
import pytest

import navsim

GAP = Path(__file__).with_name("gap.yaml")


@pytest.mark.parametrize("seed", range(5))
def test_the_scenario_does_what_it_expects(seed: int) -> None:
    report = navsim.Scenario.load(GAP, seed=seed).run()
    assert report.ok, [outcome for outcome in report.expectations if outcome.standing == "failed"]


def test_the_guard_gets_through_the_crowd() -> None:
    world = navsim.World(navsim.Scenario.load(GAP))
    world.apply(navsim.GoTo(npc="guard", to=(20, 8), label="post"))
    world.step(20 * world.tick_rate)

    arrivals = [event for event in world.events() if isinstance(event, navsim.Arrived)]
    assert "post" in [event.label for event in arrivals]
    assert np.allclose(world.npcs.pos[world.npcs.id == 1], [20, 8, 0], atol=0.5)


def test_a_tower_may_not_close_the_gap() -> None:
    world = navsim.World(navsim.WorldSetup(grid=navsim.GridSetup(rows=["..#..", ".....", "..#.."]), exits=[(4, 3)]))
    answer = world.ask(navsim.BuildQuery(area=(2, 1, 2, 1), from_=[(0, 0)]))
    assert answer.reason == "cuts_off_start"

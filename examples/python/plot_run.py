"""Plots where each NPC walked. Usage: plot_run.py SCENARIO PICTURE"""
import sys

import matplotlib.pyplot as plt
import numpy as np

import navsim

scenario = navsim.Scenario.load(sys.argv[1])
world = navsim.World(scenario)
tracks: dict[int, list[list[float]]] = {}
while world.tick < scenario.ticks:
    world.step()
    for npc, (x, y, level) in zip(world.npcs.id, world.npcs.pos):
        tracks.setdefault(npc, []).append([x, y] if level == 0 else [np.nan, np.nan])

grid = world.ask(navsim.LevelQuery()).grid
cells = np.array(list(grid.cells)).reshape(grid.levels, grid.height, grid.width)
plt.imshow(cells[0] == "#", cmap="Greys")
for track in tracks.values():
    plt.plot(*np.transpose(track), linewidth=1)
plt.title(scenario.name, parse_math=False)
plt.savefig(sys.argv[2])

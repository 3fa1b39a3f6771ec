// Builds a world, and sends a guard across it.
using System;
using Navsim;

string[] rows = { "....#...", "........", "....#..." };
using var world = new World(new WorldSetup
{
    Grid = new GridSetup { Rows = rows },
    Npcs = new[] { new SpawnNpc { Id = 1, Name = "guard", At = (0, 0) } },
});
world.Apply(new GoTo { Npc = "guard", To = (7, 2) });

RaycastAnswer ray = world.Ask(new RaycastQuery { From = (0, 0), To = (7, 0) });
Console.WriteLine(ray.Hit ? $"the way east ends at {ray.At}" : "the way east is clear");

while (world.Tick < 600)
{
    world.Advance(0.033);  // The time since the last frame.
    foreach (ref readonly NpcState npc in world.Npcs)
    {
        Console.WriteLine($"{npc.Pos.X:F2}, {npc.Pos.Y:F2}");  // Draw it.
    }
    foreach (WorldEvent happened in world.Events)
    {
        if (happened.Is(out Arrived arrived))
        {
            Console.WriteLine($"NPC {arrived.Npc} arrived in tick {happened.Tick}");
            return 0;
        }
    }
}
return 1;

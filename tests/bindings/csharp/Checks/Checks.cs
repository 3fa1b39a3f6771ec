// What is particular to C#: allocation, lifetimes and exceptions. It runs on .NET and on Mono.
using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Navsim;

namespace NavsimTests
{
    internal static class Checks
    {
        private const string Yard = @"
ticks: 100
grid: {size: [40, 40]}
exits: [[0, 40]]
npcs: [{id: 1, name: guard, at: [0, 0]}, {id: 2, count: 200, tags: [geese], order: {do: wander}}]
bugs: [{id: 1, count: 20, area: [20, 0, 39, 9]}]
expect: [{event: said}]";

        public static void RunAll()
        {
            var checks = typeof(Checks).GetMethods(BindingFlags.Public | BindingFlags.Static).Where(check => check.Name != nameof(RunAll));
            foreach (MethodInfo check in checks)
            {
                using var scenario = Scenario.Parse(Yard);
                using var world = new World(scenario);
                check.Invoke(null, new object[] { world });
                Console.WriteLine($"ok {check.Name}");
            }
        }

        public static void ATickAllocatesNothing(World world)
        {
            var positions = new double[3 * 201];
            uint[] squad = { 2, 3, 4 };
            int corners = 0, words = 0;
            void Tick(int tick)
            {
                world.Apply(new GoTo { Npc = "guard", To = (tick % 40, 30), Label = "rounds", Within = 0.5 });
                world.Apply(new Say { Npc = squad, Text = "honk" });
                world.Apply(new Stop { Npc = world.Ask(new CircleQuery { At = (5, 5), Radius = 3, Tag = "geese" }).Npcs });
                world.Advance(1.0 / 60);
                foreach (WorldEvent happened in world.Events)
                {
                    corners += happened.Is(out PathFound path) ? path.Waypoints.Count : 0;
                    words += happened.Is(out Said said) && said.Text == "honk" ? 1 : 0;
                }
                Require(world.Npcs.Length == 201 && world.Bugs.Length <= 20 && world.Digest != 0);
                Require(world.ReadNpcs("pos", positions) == positions.Length && positions[3] == world.Npcs[1].Pos.X);
            }
            for (int tick = 0; tick < 100; ++tick)
            {
                Tick(tick);
            }
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 0; tick < 300; ++tick)
            {
                Tick(tick);
            }
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Require(bytes == 0, $"{bytes} bytes");
            Require(corners > 400 && words >= 3 * 399, $"{corners} corners, {words} words");
        }

        public static void WhatIsLentThrowsAfterTheNextStep(World world)
        {
            world.Step();
            WorldEvent first = world.Events.ToArray().First(happened => happened.Kind == EventKind.PathFound);
            Items<Point> points = world.Ask(new WalkQuery { From = (0, 0), To = (9, 9) }).Points;
            Point[] kept = points.ToArray();
            for (int i = 0; i < 1000; ++i)
            {
                world.Ask(new WalkQuery { From = (1, 1), To = (5, 5) });
            }
            Require(points.SequenceEqual(kept) && kept.Last() == (9, 9) && first.Is(out PathFound _));
            world.Step();
            Throws<InvalidOperationException>(() => points.ToArray());
            Throws<InvalidOperationException>(() => first.Is(out PathFound _));
        }

        public static void ADisposedWorldThrows(World world)
        {
            world.Step();
            WorldEvent first = world.Events.ToArray().First(happened => happened.Kind == EventKind.PathFound);
            using World copy = world.Copy();
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Step());
            Throws<ObjectDisposedException>(() => _ = world.Npcs.Length);
            Throws<ObjectDisposedException>(() => copy.CopyFrom(world));
            Throws<InvalidOperationException>(() => first.Is(out PathFound _));
            copy.Step();
            Require(copy.Tick == 2);
        }

        public static void MistakesAreExceptionsWithTheEnginesMessage(World world)
        {
            NavsimException error = Throws<NavsimException>(() => Scenario.Parse("tocks: 5", "mine.yaml"));
            Require(error.Status == Status.Input && error.Message.StartsWith("mine.yaml:1:1", StringComparison.Ordinal), error.Message);
            Require(Throws<NavsimException>(() => World.Load(new byte[] { 1, 2 })).Status == Status.Input);
            Require(Throws<NavsimException>(() => world.Step(-1)).Status == Status.Argument);
            Require(Throws<NavsimException>(() => world.SaveFlight()).Status == Status.State);
            Require(Throws<NavsimException>(() => world.ReadNpcs("pos", Span<double>.Empty)).Status == Status.Capacity);
            Require(Throws<ArgumentException>(() => world.Apply(new GoTo { Npc = 1 })).Message.Contains("GoTo.To"));
            Throws<ArgumentException>(() => world.Apply(new Say { Npc = 1, Text = "a\0b" }));
        }

        public static void ACommandCanBeSentAsTextAndPrinted(World _)
        {
            Require(new GoTo { Npc = "geese", To = (1.5, 2) }.ToText() == "{do: go_to, npc: geese, to: [1.5, 2]}");
            Require($"{new Teleport { Npc = 1, To = (1.5, 2) }}" == "Teleport { Npc = [1], To = (1.5, 2, 0) }");
        }

        public static void AskingWhilePausedAllocatesNothingIfEachFrameStepsNoTicks(World world)
        {
            long before = 0;
            for (int frame = 0; frame < 3000; ++frame)
            {
                before = frame == 10 ? GC.GetAllocatedBytesForCurrentThread() : before;
                world.Step(0);
                Require(world.Ask(new ReachableQuery { From = (20, 20), Cost = 9 }).Cells.Count > 200);
            }
            Require(GC.GetAllocatedBytesForCurrentThread() == before);
        }

        public static void ARunReportsItsExpectations(World _)
        {
            using var scenario = Scenario.Parse(Yard, overrides: new Overrides { Seed = 5 });
            using var world = new World(scenario);
            world.Step(scenario.Ticks);
            Report report = scenario.Run();
            Require(!report.Ok && report.Expectations[0].Standing == Standing.Failed && report.Digest == $"{world.Digest:x16}");
        }

        public static void ThreadsTakeTurnsOnOneWorld(World world)
        {
            using World alone = world.Copy();
            Parallel.For(0, 200, _ =>
            {
                world.Step();
                Require(world.Ask(new NpcsQuery { Npc = "guard" }).Npcs.Count == 1);
            });
            alone.Step(200);
            Require(world.Digest == alone.Digest);
        }

        private static void Require(bool holds, string detail = "")
        {
            if (!holds)
            {
                throw new InvalidOperationException($"the check failed: {detail}");
            }
        }

        private static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }
    }
}

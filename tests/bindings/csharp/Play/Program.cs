// The player of conformance_test.py, in C#. With no arguments, it runs the checks.
using System.Diagnostics;
using System.Globalization;
using System.Text.Json;
using Navsim;
using NavsimTests;

using var output = new StreamWriter(Console.OpenStandardOutput());
switch (args)
{
    case ["play", var file]: Play(Scenario.Load(file)); break;
    case ["relay", var file, var snapshot, var stem, var x]: Relay(Scenario.Load(file), snapshot, stem, x); break;
    case ["exchange", var file]: Exchange(JsonDocument.Parse(File.ReadAllBytes(file)).RootElement); break;
    case ["cost", var file]: Cost(new World(Scenario.Load(file))); break;
    default: Checks.RunAll(); break;
}

void Print(object value) => output.WriteLine(JsonSerializer.Serialize(value));

void Play(Scenario scenario)
{
    for (var world = new World(scenario); world.Tick <= scenario.Ticks; world.Step())
    {
        Print(new { digest = $"{world.Digest:x16}", events = Json.EventsOf(world) });
    }
}

void Relay(Scenario scenario, string snapshot, string stem, string x)
{
    using var world = snapshot == "-" ? new World(scenario) : World.Load(File.ReadAllBytes(snapshot), scenario);
    if (snapshot == "-")
    {
        world.StartRecording();
    }
    world.StartFlightRecorder(100);
    world.Apply(new GoTo { Npc = 1, To = (double.Parse(x, CultureInfo.InvariantCulture), 1) });
    world.Step(50);
    File.WriteAllBytes($"{stem}.navsave", world.Save());
    File.WriteAllBytes($"{stem}.navflight", world.SaveFlight());
    if (snapshot == "-")
    {
        File.WriteAllText($"{stem}.yaml", world.SaveRecording());
    }
    output.WriteLine($"{world.Digest:x16}");
}

void Exchange(JsonElement job)
{
    using var world = new World((WorldSetup)Json.ToRecord(job.GetProperty("setup")));
    world.StartRecording();
    foreach (var command in job.GetProperty("commands").EnumerateArray())
    {
        world.Apply((ICommand)Json.ToRecord(command));
    }
    world.Step(job.GetProperty("ticks").GetInt64());
    Print(new
    {
        recording = world.SaveRecording(),
        digest = $"{world.Digest:x16}",
        events = Json.EventsOf(world),
        npcs = world.Npcs.ToArray().Select(npc => Json.From(
            new { npc.Id, npc.Pos, Vel = (npc.VelX, npc.VelY), npc.Radius, npc.Facing, npc.Activity, npc.PathStatus, npc.Sprinting, npc.Stamina, npc.Pose, npc.Stuck })),
        bugs = Json.From(world.Bugs.ToArray()),
        answers = job.GetProperty("queries").EnumerateArray().Select(Json.ToRecord).Select(query =>
            Json.From(typeof(World).GetMethod(nameof(World.Ask), [query.GetType().MakeByRefType()]).Invoke(world, [query]))),
    });
}

void Cost(World world)
{
    world.Step(300);
    using var start = world.Copy();
    var positions = new double[30000];
    double quickest = double.MaxValue;
    for (int round = 0; round < 5; ++round)
    {
        world.CopyFrom(start);
        var clock = Stopwatch.StartNew();
        for (int tick = 0; tick < 200; ++tick)
        {
            world.Step();
            world.ReadNpcs("pos", positions);
        }
        quickest = Math.Min(quickest, clock.Elapsed.TotalMilliseconds);
    }
    output.WriteLine(FormattableString.Invariant($"{quickest} {world.Digest:x16}"));
}

#nullable enable
using System;
using System.Text;

namespace Navsim
{
    /// <summary>
    /// Any thread may call it, and calls on one world take turns. Once its buffers have grown to fit, applying commands,
    /// stepping, asking, and reading events and agents allocate nothing.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldHandle _handle;
        // It is also the lock on all that a step makes invalid.
        private readonly Pool _pool = new Pool();

        /// <summary>The world gets the scenario's commands as their ticks come.</summary>
        public World(Scenario scenario) => Native.Check(Native.navsim_world_start(scenario.Handle, out _handle));

        public World(in WorldSetup setup)
        {
            using Scratch scratch = Scratch.Borrow();
            Native.Check(Native.navsim_world_create(scratch.Record(setup), out _handle));
        }

        private World(WorldHandle handle) => _handle = handle;

        public long Tick => Checked(Native.navsim_world_tick(_handle, out long tick), tick);
        public int TickRate => Checked(Native.navsim_world_tick_rate(_handle, out int rate), rate);
        /// <summary>A hash of the observable state, the tick's events and the digest before. Files have it as "x16".</summary>
        public ulong Digest => Checked(Native.navsim_world_digest(_handle, out ulong digest), digest);

        /// <summary>From Save() in any language, or from `navsim run --save`. It gets the scenario's later commands.</summary>
        public static World Load(ReadOnlySpan<byte> snapshot, Scenario? scenario = null)
        {
            // The library refuses a handle that has been released, so this is safe.
            IntPtr id = scenario?.Handle.DangerousGetHandle() ?? IntPtr.Zero;
            fixed (byte* bytes = snapshot)
            {
                Native.Check(Native.navsim_world_load(bytes, snapshot.Length, scenario is null ? null : &id, out WorldHandle handle));
                GC.KeepAlive(scenario);
                return new World(handle);
            }
        }

        /// <summary>Queues a command for the next tick. If the world refuses it then, that is a CommandRejected event.</summary>
        public void Apply<T>(in T command) where T : ICommand
        {
            using Scratch scratch = Scratch.Borrow();
            Native.Check(Native.navsim_world_apply(_handle, scratch.Record(command)));
        }

        /// <summary>The same for one command as a scenario writes it, in YAML or JSON and without `tick`.</summary>
        public void Apply(string command)
        {
            using Scratch scratch = Scratch.Borrow();
            Native.Check(Native.navsim_world_apply_text(_handle, scratch.Text(command)));
        }

        public void Step(long ticks = 1)
        {
            lock (_pool)
            {
                _pool.TakeBack();
                Native.Check(Native.navsim_world_step(_handle, ticks));
            }
        }

        /// <summary>Steps the whole ticks that fit into the time, and carries the remainder over. Returns how many.</summary>
        public long Advance(double seconds)
        {
            lock (_pool)
            {
                _pool.TakeBack();
                return Checked(Native.navsim_world_advance(_handle, seconds, out long ticks), ticks);
            }
        }

        /// <summary>A hash of the whole state. It shows a desync sooner, costs a few ticks, and may differ between releases.</summary>
        public ulong Checksum() => Checked(Native.navsim_world_checksum(_handle, out ulong checksum), checksum);

        /// <summary>The copy has no recorders.</summary>
        public World Copy() => new World(Checked(Native.navsim_world_copy(_handle, out WorldHandle copy), copy));

        /// <summary>A rollback: the world takes the source's state, in its own memory. It keeps its recorders.</summary>
        public void CopyFrom(World source)
        {
            lock (_pool)
            {
                _pool.TakeBack();
                Native.Check(Native.navsim_world_copy_from(_handle, source._handle));
            }
        }

        /// <summary>A snapshot of the whole state, with the queued commands.</summary>
        public byte[] Save() => Checked(Native.navsim_world_save(_handle, out Native.Bytes bytes), bytes).Take();

        /// <summary>From tick 0 on, keeps every command.</summary>
        public void StartRecording() => Native.Check(Native.navsim_world_start_recording(_handle));

        /// <summary>A scenario that replays the ticks so far.</summary>
        public string SaveRecording() =>
            Encoding.UTF8.GetString(Checked(Native.navsim_world_save_recording(_handle, out Native.Bytes bytes), bytes).Take());

        /// <summary>From now on, keeps at least that many of the last ticks, in bounded memory.</summary>
        public void StartFlightRecorder(long ticks) => Native.Check(Native.navsim_world_start_flight_recorder(_handle, ticks));

        /// <summary>The content of a .navflight file, for `navsim diff`. Recording goes on.</summary>
        public byte[] SaveFlight() => Checked(Native.navsim_world_save_flight(_handle, out Native.Bytes bytes), bytes).Take();

        public void Dispose()
        {
            lock (_pool)
            {
                _pool.TakeBack();
                _handle.Dispose();
            }
        }

        private static T Checked<T>(Status status, T result)
        {
            Native.Check(status);
            return result;
        }
    }
}

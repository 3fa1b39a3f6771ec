#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navsim
{
    /// <summary>The functions of navsim.h. A handle there is one 64-bit number, and so passes as an IntPtr does.</summary>
    internal static unsafe class Native
    {
        // With the prefix, so that on Windows it is not this assembly's own name.
        private const string Library = "libnavsim";

        static Native()
        {
            if (IntPtr.Size != 8)
            {
                throw new PlatformNotSupportedException("navsim's C# package needs a 64-bit process");
            }
        }

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new NavsimException(status, Marshal.PtrToStringUTF8(navsim_error_message()));
            }
        }

        [DllImport(Library)]
        public static extern IntPtr navsim_error_message();
        [DllImport(Library)]
        public static extern IntPtr navsim_version();
        [DllImport(Library)]
        public static extern uint navsim_engine_revision();
        [DllImport(Library)]
        public static extern void navsim_bytes_free(ref Bytes bytes);

        [DllImport(Library)]
        public static extern Status navsim_scenario_load(byte* file, byte* overrides, out ScenarioHandle scenario);
        [DllImport(Library)]
        public static extern Status navsim_scenario_parse(byte* content, nint size, byte* file, byte* overrides, out ScenarioHandle scenario);
        [DllImport(Library)]
        public static extern Status navsim_scenario_destroy(IntPtr scenario);
        [DllImport(Library)]
        public static extern Status navsim_scenario_name(ScenarioHandle scenario, out IntPtr name);
        [DllImport(Library)]
        public static extern Status navsim_scenario_ticks(ScenarioHandle scenario, out long ticks);
        [DllImport(Library)]
        public static extern Status navsim_scenario_run_in_layout(ScenarioHandle scenario, ushort layout, out byte* report);

        [DllImport(Library)]
        public static extern Status navsim_world_create(byte* setup, out WorldHandle world);
        [DllImport(Library)]
        public static extern Status navsim_world_start(ScenarioHandle scenario, out WorldHandle world);
        [DllImport(Library)]
        public static extern Status navsim_world_load(byte* snapshot, nint size, IntPtr* scenario, out WorldHandle world);
        [DllImport(Library)]
        public static extern Status navsim_world_copy(WorldHandle world, out WorldHandle copy);
        [DllImport(Library)]
        public static extern Status navsim_world_copy_from(WorldHandle world, WorldHandle source);
        [DllImport(Library)]
        public static extern Status navsim_world_destroy(IntPtr world);
        [DllImport(Library)]
        public static extern Status navsim_world_apply(WorldHandle world, byte* command);
        [DllImport(Library)]
        public static extern Status navsim_world_apply_text(WorldHandle world, byte* command);
        [DllImport(Library)]
        public static extern Status navsim_command_text(byte* command, out Bytes text);
        [DllImport(Library)]
        public static extern Status navsim_world_step(WorldHandle world, long ticks);
        [DllImport(Library)]
        public static extern Status navsim_world_advance(WorldHandle world, double seconds, out long ticks);
        [DllImport(Library)]
        public static extern Status navsim_world_tick(WorldHandle world, out long tick);
        [DllImport(Library)]
        public static extern Status navsim_world_tick_rate(WorldHandle world, out int tickRate);
        [DllImport(Library)]
        public static extern Status navsim_world_digest(WorldHandle world, out ulong digest);
        [DllImport(Library)]
        public static extern Status navsim_world_checksum(WorldHandle world, out ulong checksum);
        [DllImport(Library)]
        public static extern Status navsim_world_events_in_layout(WorldHandle world, ushort layout, out Event* events, out nint count);
        [DllImport(Library)]
        public static extern Status navsim_world_npcs_of_size(WorldHandle world, nint itemSize, void* npcs, nint capacity, out nint count);
        [DllImport(Library)]
        public static extern Status navsim_world_bugs_of_size(WorldHandle world, nint itemSize, void* bugs, nint capacity, out nint count);
        [DllImport(Library)]
        public static extern Status navsim_world_read(WorldHandle world, int agents, byte* field, double* numbers, nint capacity, out nint count);
        [DllImport(Library)]
        public static extern Status navsim_world_ask(WorldHandle world, byte* query, out byte* answer);
        [DllImport(Library)]
        public static extern Status navsim_world_save(WorldHandle world, out Bytes snapshot);
        [DllImport(Library)]
        public static extern Status navsim_world_start_recording(WorldHandle world);
        [DllImport(Library)]
        public static extern Status navsim_world_save_recording(WorldHandle world, out Bytes yaml);
        [DllImport(Library)]
        public static extern Status navsim_world_start_flight_recorder(WorldHandle world, long ticks);
        [DllImport(Library)]
        public static extern Status navsim_world_save_flight(WorldHandle world, out Bytes flight);

        [StructLayout(LayoutKind.Sequential)]
        public struct Event
        {
            public long Tick;
            public EventKind Kind;
            public byte* Record;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Bytes
        {
            public byte* Data;
            public nint Size;

            /// <summary>Frees them, and returns a copy.</summary>
            public byte[] Take()
            {
                try
                {
                    return new ReadOnlySpan<byte>(Data, checked((int)Size)).ToArray();
                }
                finally
                {
                    navsim_bytes_free(ref this);
                }
            }
        }
    }

    internal sealed class ScenarioHandle : SafeHandle
    {
        public ScenarioHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.navsim_scenario_destroy(handle) == Status.Ok;
    }

    internal sealed class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.navsim_world_destroy(handle) == Status.Ok;
    }
}

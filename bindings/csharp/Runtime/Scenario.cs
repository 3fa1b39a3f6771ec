#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Navsim
{
    /// <summary>A scenario or a flight recording. It never changes, and any number of worlds can play it.</summary>
    public sealed unsafe class Scenario : IDisposable
    {
        private Scenario(ScenarioHandle handle)
        {
            Handle = handle;
            Native.Check(Native.navsim_scenario_name(handle, out IntPtr name));
            Native.Check(Native.navsim_scenario_ticks(handle, out long ticks));
            (Name, Ticks) = (Marshal.PtrToStringUTF8(name), ticks);
        }

        public string Name { get; }
        /// <summary>The last tick of its run.</summary>
        public long Ticks { get; }

        internal ScenarioHandle Handle { get; }

        public static Scenario Load(string file, Overrides overrides = default)
        {
            using Scratch scratch = Scratch.Borrow();
            Native.Check(Native.navsim_scenario_load(scratch.Text(file), scratch.Record(overrides), out ScenarioHandle handle));
            return new Scenario(handle);
        }

        /// <summary>`file` names it in messages, and is where the files that it names are looked for.</summary>
        public static Scenario Parse(string content, string? file = null, Overrides overrides = default) =>
            Parse(Encoding.UTF8.GetBytes(content), file, overrides);

        public static Scenario Parse(ReadOnlySpan<byte> content, string? file = null, Overrides overrides = default)
        {
            using Scratch scratch = Scratch.Borrow();
            fixed (byte* bytes = content)
            {
                Native.Check(Native.navsim_scenario_parse(
                    bytes, content.Length, scratch.Text(file), scratch.Record(overrides), out ScenarioHandle handle));
                return new Scenario(handle);
            }
        }

        /// <summary>Plays it to its end and checks its expectations, as `navsim run` does.</summary>
        public Report Run()
        {
            Native.Check(Native.navsim_scenario_run_in_layout(Handle, Layout.Version, out byte* report));
            return new Reader(new Pool(), report).Record<Report>(0);
        }

        /// <summary>Worlds that were started from it go on.</summary>
        public void Dispose() => Handle.Dispose();
    }
}

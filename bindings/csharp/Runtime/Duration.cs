#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navsim
{
    /// <summary>Ticks, from a whole number; or clock time, from a TimeSpan, which rounds up to whole ticks.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Duration
    {
        private const long TimeSpanTicksPerMicrosecond = TimeSpan.TicksPerMillisecond / 1000;

        private readonly long _count;
        private readonly byte _byClock;

        private Duration(long count, bool byClock) => (_count, _byClock) = (count, byClock ? (byte)1 : (byte)0);

        /// <summary>Null if it is clock time.</summary>
        public long? Ticks => _byClock == 0 ? _count : default(long?);
        /// <summary>Null if it is in ticks.</summary>
        public TimeSpan? Time => _byClock != 0 ? new TimeSpan(_count * TimeSpanTicksPerMicrosecond) : default(TimeSpan?);

        public static implicit operator Duration(long ticks) => new Duration(ticks, false);
        public static implicit operator Duration(TimeSpan time) => new Duration(time.Ticks / TimeSpanTicksPerMicrosecond, true);

        public override string ToString() => Time?.ToString() ?? FormattableString.Invariant($"{_count} ticks");
    }
}

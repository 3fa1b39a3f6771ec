#nullable enable

namespace Navsim
{
    /// <summary>One thing that happened. Is() can be called until its world next steps or rolls back.</summary>
    public readonly unsafe struct WorldEvent
    {
        private readonly World _world;
        private readonly long _round;
        private readonly byte* _record;

        internal WorldEvent(World world, long round, Native.Event native)
        {
            (_world, _round, Tick, Kind) = (world, round, native.Tick, native.Kind);
            _record = native.Record;
        }

        public long Tick { get; }
        public EventKind Kind { get; }

        /// <summary>Whether it is of that kind, as in `if (happened.Is(out Arrived arrived))`.</summary>
        public bool Is<T>(out T details) where T : struct, IEvent
        {
            bool matches = default(T).Kind == (ushort)Kind;
            details = matches ? _world.ReadEvent<T>(_record, _round) : default;
            return matches;
        }

        public override string ToString() => $"{Kind} in tick {Tick}";
    }
}

#nullable enable
using System;

namespace Navsim
{
    // The members that read a world.
    public sealed unsafe partial class World
    {
        private Buffer<NpcState> _npcs;
        private Buffer<BugState> _bugs;
        private Buffer<WorldEvent> _events;

        /// <summary>In id order. The span's content is replaced when this is read after the next step.</summary>
        public ReadOnlySpan<NpcState> Npcs => States(ref _npcs, ofBugs: false);

        /// <summary>In id order. The span's content is replaced when this is read after the next step.</summary>
        public ReadOnlySpan<BugState> Bugs => States(ref _bugs, ofBugs: true);

        /// <summary>What happened in all ticks of the last Step() or Advance().</summary>
        public ReadOnlySpan<WorldEvent> Events
        {
            get
            {
                lock (_pool)
                {
                    if (_events.Round != _pool.Round)
                    {
                        Native.Check(Native.navsim_world_events_in_layout(_handle, Layout.Version, out Native.Event* first, out nint count));
                        Span<WorldEvent> events = _events.Resize((int)count);
                        for (int i = 0; i < events.Length; ++i)
                        {
                            events[i] = new WorldEvent(this, _pool.Round, first[i]);
                        }
                        GC.KeepAlive(this);
                        _events.Round = _pool.Round;
                    }
                    return _events.Span;
                }
            }
        }

        /// <summary>
        /// Fills the span with one field of every NPC, such as "pos" (three numbers each), "pos.x" or "facing", and returns
        /// how many numbers that took. It is quicker than Npcs.
        /// </summary>
        public int ReadNpcs(string field, Span<double> numbers) => ReadField(0, field, numbers);

        /// <summary>The same for bugs, and a field such as "cell", "next" or "progress".</summary>
        public int ReadBugs(string field, Span<double> numbers) => ReadField(1, field, numbers);

        internal T ReadEvent<T>(byte* record, long round) where T : struct, IEvent
        {
            lock (_pool)
            {
                if (round != _pool.Round)
                {
                    throw new InvalidOperationException("this event is from before its world's last step");
                }
                T details = new Reader(_pool, record).Record<T>(0);
                GC.KeepAlive(this);
                return details;
            }
        }

        private TAnswer Ask<TQuery, TAnswer>(in TQuery query) where TQuery : struct, IQuery<TAnswer> where TAnswer : struct, IReadable
        {
            using Scratch scratch = Scratch.Borrow();
            lock (_pool)
            {
                Native.Check(Native.navsim_world_ask(_handle, scratch.Record(query), out byte* answer));
                return new Reader(_pool, answer).Record<TAnswer>(0);
            }
        }

        private int ReadField(int agents, string field, Span<double> numbers)
        {
            using Scratch scratch = Scratch.Borrow();
            fixed (double* first = numbers)
            {
                // A null buffer would only count.
                double* buffer = numbers.IsEmpty ? (double*)scratch.Zeros(0) : first;
                Native.Check(Native.navsim_world_read(_handle, agents, scratch.Text(field), buffer, numbers.Length, out nint count));
                return (int)count;
            }
        }

        private Span<T> States<T>(ref Buffer<T> buffer, bool ofBugs) where T : unmanaged
        {
            lock (_pool)
            {
                if (buffer.Round != _pool.Round)
                {
                    Fill(buffer.Resize(Fill(Span<T>.Empty, ofBugs)), ofBugs);
                    buffer.Round = _pool.Round;
                }
                return buffer.Span;
            }
        }

        private int Fill<T>(Span<T> states, bool ofBugs) where T : unmanaged
        {
            fixed (T* first = states)
            {
                Native.Check(ofBugs
                    ? Native.navsim_world_bugs_of_size(_handle, sizeof(T), first, states.Length, out nint count)
                    : Native.navsim_world_npcs_of_size(_handle, sizeof(T), first, states.Length, out count));
                return (int)count;
            }
        }

        private struct Buffer<T>
        {
            /// <summary>The pool's, when it was filled.</summary>
            public long? Round;
            private T[]? _items;
            private int _count;

            public readonly Span<T> Span => _items.AsSpan(0, _count);

            public Span<T> Resize(int count)
            {
                if (_items is null || _items.Length < count)
                {
                    _items = new T[Math.Max(64, count + count / 2)];
                }
                _count = count;
                return Span;
            }
        }
    }
}

#nullable enable
using System;

namespace Navsim
{
    /// <summary>Reads one C struct. Each method takes a member's offset in it.</summary>
    internal readonly unsafe struct Reader
    {
        private readonly Pool _pool;
        private readonly byte* _start;

        public Reader(Pool pool, byte* start)
        {
            _pool = pool;
            _start = start;
        }

        public T Value<T>(int at) where T : unmanaged => *(T*)(_start + at);

        public (T, T) Pair<T>(int at) where T : unmanaged => (Value<T>(at), Value<T>(at + sizeof(T)));

        public char Symbol(int at) => (char)_start[at];

        public string Text(int at)
        {
            byte* text = Target(at)._start;
            int length = 0;
            while (text[length] != 0)
            {
                ++length;
            }
            return _pool.Intern(new ReadOnlySpan<byte>(text, length));
        }

        public T Record<T>(int at) where T : struct, IReadable
        {
            T record = default;
            record.Read(new Reader(_pool, _start + at));
            return record;
        }

        public Items<T> Values<T>(int at) where T : unmanaged
        {
            ArraySegment<T> items = Room<T>(at);
            new ReadOnlySpan<T>(Target(at)._start, items.Count).CopyTo(items);
            return new Items<T>(items, _pool);
        }

        public Items<string> Texts(int at)
        {
            ArraySegment<string> texts = Room<string>(at);
            for (int i = 0; i < texts.Count; ++i)
            {
                texts[i] = Target(at).Text(i * sizeof(IntPtr));
            }
            return new Items<string>(texts, _pool);
        }

        public Items<T> Records<T>(int at) where T : struct, IReadable
        {
            ArraySegment<T> records = Room<T>(at);
            for (int i = 0; i < records.Count; ++i)
            {
                records[i] = Target(at).Record<T>(i * default(T).Size);
            }
            return new Items<T>(records, _pool);
        }

        private Reader Target(int at) => new Reader(_pool, (byte*)Value<IntPtr>(at));

        private ArraySegment<T> Room<T>(int at) => _pool.Lend<T>(checked((int)Value<long>(at + 8)));
    }
}

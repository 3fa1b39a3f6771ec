#nullable enable
using System;

namespace Navsim
{
    /// <summary>Fills one C struct. Each method takes a member's offset in it.</summary>
    internal readonly unsafe struct Writer
    {
        private const int NpcSize = 16;

        private readonly Scratch _scratch;
        private readonly byte* _start;

        public Writer(Scratch scratch, byte* start)
        {
            _scratch = scratch;
            _start = start;
        }

        public byte* Whole<T>(T record) where T : IWritable
        {
            Value(0, record.Kind);
            Value(2, Layout.Version);
            record.Write(this);
            return _start;
        }

        public static void Require(bool isSet, string member)
        {
            if (!isSet)
            {
                throw new ArgumentException($"{member} is required, and has not been set");
            }
        }

        public void Value<T>(int at, T value) where T : unmanaged => *(T*)(_start + at) = value;

        public void Pair<T>(int at, (T X, T Y) pair) where T : unmanaged
        {
            Value(at, pair.X);
            Value(at + sizeof(T), pair.Y);
        }

        public void Symbol(int at, char symbol) =>
            Value(at, symbol < 128 ? (byte)symbol : throw new ArgumentException($"'{symbol}' is not an ASCII character"));

        public void Text(int at, string? text) => Value(at, (IntPtr)_scratch.Text(text));

        public void Npc(int at, NpcRef npc)
        {
            Value(at, npc.Id);
            Text(at + 8, npc.Name);
        }

        public void Record<T>(int at, T record) where T : struct, IWritable => new Writer(_scratch, _start + at).Whole(record);

        public void Order(int at, IOrder? order) => Value(at, order is null ? IntPtr.Zero : (IntPtr)_scratch.Record(order));

        public void Values<T>(int at, Items<T> items) where T : unmanaged =>
            items.AsSpan().CopyTo(new Span<T>(List(at, items.Count, sizeof(T))._start, items.Count));

        public void Texts(int at, Items<string> texts)
        {
            Writer list = List(at, texts.Count, sizeof(IntPtr));
            for (int i = 0; i < texts.Count; ++i)
            {
                list.Text(i * sizeof(IntPtr), texts[i]);
            }
        }

        public void Squad(int at, Squad squad)
        {
            Writer list = List(at, squad.Count, NpcSize);
            for (int i = 0; i < squad.Count; ++i)
            {
                list.Npc(i * NpcSize, squad[i]);
            }
        }

        public void Records<T>(int at, Items<T> records) where T : struct, IWritable
        {
            int size = default(T).Size;
            Writer list = List(at, records.Count, size);
            for (int i = 0; i < records.Count; ++i)
            {
                list.Record(i * size, records[i]);
            }
        }

        private Writer List(int at, int count, int itemSize)
        {
            byte* items = _scratch.Zeros(checked(count * itemSize));
            Value(at, (IntPtr)items);
            Value(at + 8, (long)count);
            return new Writer(_scratch, items);
        }
    }
}

#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Navsim
{
    /// <summary>A world's lists and strings, which it uses again so that a tick leaves no garbage.</summary>
    internal sealed class Pool
    {
        // Beyond these, the garbage collector takes over, so that a world that is only asked does not grow for ever.
        private const int MostItems = 1 << 18;
        private const int MostTexts = 1 << 14;
        private const int LongestText = 256;

        private readonly Dictionary<Type, Shelf> _shelves = new Dictionary<Type, Shelf>();
        private readonly Dictionary<long, string> _texts = new Dictionary<long, string>();

        /// <summary>What was lent in an earlier round is no longer valid.</summary>
        public long Round { get; private set; }

        public void TakeBack()
        {
            ++Round;
            foreach (Shelf shelf in _shelves.Values)
            {
                shelf.Used = 0;
            }
        }

        public ArraySegment<T> Lend<T>(int count)
        {
            if (!_shelves.TryGetValue(typeof(T), out Shelf? shelf))
            {
                _shelves[typeof(T)] = shelf = new Shelf { Items = new T[256] };
            }
            if (count > shelf.Items.Length - shelf.Used)
            {
                if (count > MostItems)
                {
                    return new T[count];
                }
                shelf.Items = new T[Math.Min(MostItems, 2 * (shelf.Items.Length + count))];
                shelf.Used = 0;
            }
            shelf.Used += count;
            return new ArraySegment<T>((T[])shelf.Items, shelf.Used - count, count);
        }

        public string Intern(ReadOnlySpan<byte> utf8)
        {
            if (utf8.IsEmpty || utf8.Length > LongestText)
            {
                return utf8.IsEmpty ? "" : Encoding.UTF8.GetString(utf8);
            }
            Span<char> text = stackalloc char[LongestText];
            text = text.Slice(0, Encoding.UTF8.GetChars(utf8, text));
            long hash = 0;
            foreach (byte part in utf8)
            {
                hash = unchecked(hash * 257 + part);
            }
            if (!_texts.TryGetValue(hash, out string? known) || !text.SequenceEqual(known.AsSpan()))
            {
                if (_texts.Count >= MostTexts)
                {
                    _texts.Clear();
                }
                _texts[hash] = known = text.ToString();
            }
            return known;
        }

        private sealed class Shelf
        {
            public Array Items = Array.Empty<byte>();
            public int Used;
        }
    }
}

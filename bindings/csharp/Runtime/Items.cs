#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Navsim
{
    /// <summary>
    /// A list in a record. Give it an array, or a part of one. A list in an event or an answer is lent until its world
    /// next steps or rolls back, and throws after that; ToArray() keeps it.
    /// </summary>
    public readonly struct Items<T> : IReadOnlyList<T>
    {
        private readonly ArraySegment<T> _items;
        private readonly Pool? _lender;
        private readonly long _round;

        internal Items(ArraySegment<T> items, Pool? lender) => (_items, _lender, _round) = (items, lender, lender?.Round ?? 0);

        public int Count => _items.Count;

        public T this[int index] => AsSpan()[index];

        public static implicit operator Items<T>(T[]? items) => items is null ? default : new Items<T>(items, null);
        public static implicit operator Items<T>(ArraySegment<T> items) => new Items<T>(items, null);

        public ReadOnlySpan<T> AsSpan() => _lender is null || _lender.Round == _round
            ? _items.AsSpan()
            : throw new InvalidOperationException("this list was lent until its world's next step; ToArray() keeps one");

        public T[] ToArray() => AsSpan().ToArray();

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            private readonly Items<T> _items;
            private int _index;

            internal Enumerator(Items<T> items) => (_items, _index) = (items, -1);

            public readonly T Current => _items[_index];
            readonly object? IEnumerator.Current => Current;

            public bool MoveNext() => ++_index < _items.Count;
            public void Reset() => _index = -1;
            public readonly void Dispose() { }
        }
    }
}

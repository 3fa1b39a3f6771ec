#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Navsim
{
    /// <summary>Native memory for one call's arguments. Each thread keeps its own, to use again.</summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        private const int BlockSize = 1 << 16;

        [ThreadStatic] private static Scratch? _ofThisThread;

        private readonly IntPtr _block = Marshal.AllocHGlobal(BlockSize);
        private readonly List<IntPtr> _overflow = new List<IntPtr>(8);
        private int _used;

        ~Scratch() => Marshal.FreeHGlobal(_block);

        public static Scratch Borrow() => _ofThisThread ??= new Scratch();

        public byte* Zeros(int size)
        {
            size = checked(size + 7) / 8 * 8;
            byte* start = (byte*)_block + _used;
            if (size <= BlockSize - _used)
            {
                _used += size;
            }
            else
            {
                _overflow.Add(Marshal.AllocHGlobal(size));
                start = (byte*)_overflow[_overflow.Count - 1];
            }
            new Span<byte>(start, size).Clear();
            return start;
        }

        public byte* Text(string? text)
        {
            if (text is null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("text must have no zero character");
            }
            int size = Encoding.UTF8.GetByteCount(text);
            byte* start = Zeros(size + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(start, size));
            return start;
        }

        public byte* Record<T>(T record) where T : IWritable => new Writer(this, Zeros(record.Size)).Whole(record);

        /// <summary>Ends the borrowing.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA1816", Justification = "The block is used again.")]
        public void Dispose()
        {
            foreach (IntPtr block in _overflow)
            {
                Marshal.FreeHGlobal(block);
            }
            _overflow.Clear();
            _used = 0;
        }
    }
}

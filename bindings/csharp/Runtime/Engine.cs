#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navsim
{
    public static class Engine
    {
        /// <summary>That of the native library, such as "1.1.0".</summary>
        public static string Version => Marshal.PtrToStringUTF8(Native.navsim_version());
        /// <summary>Peers get the same digests only if they have the same revision.</summary>
        public static uint Revision => Native.navsim_engine_revision();
    }

    /// <summary>Why the engine refused a call.</summary>
    public enum Status
    {
        Ok,
        Handle,
        /// <summary>A value is out of range.</summary>
        Argument,
        /// <summary>A bad or unreadable scenario, setup, snapshot or command text.</summary>
        Input,
        /// <summary>The world cannot do that as it is now.</summary>
        State,
        /// <summary>A span is too short.</summary>
        Capacity,
        Memory,
        /// <summary>A fault in navsim.</summary>
        Internal,
    }

    public sealed class NavsimException : Exception
    {
        internal NavsimException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}

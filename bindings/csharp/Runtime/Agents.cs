#nullable enable
using System.Runtime.InteropServices;

namespace Navsim
{
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NpcState
    {
        public uint Id { get; }
        public Activity Activity { get; }
        public Point Pos { get; }
        /// <summary>Cells a second.</summary>
        public double VelX { get; }
        /// <summary>Cells a second.</summary>
        public double VelY { get; }
        /// <summary>In cells.</summary>
        public double Radius { get; }
        /// <summary>In degrees: east is 0, north 90.</summary>
        public double Facing { get; }
        /// <summary>1 is full.</summary>
        public double Stamina { get; }
        /// <summary>0 crouches, 1 stands.</summary>
        public double Pose { get; }
        public PathStatus PathStatus { get; }
        public bool Sprinting { get; }
        public bool Stuck { get; }

        public override string ToString() => Texts.Of(this);
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BugState
    {
        public uint Id { get; }
        public Cell Cell { get; }
        /// <summary>Its own cell, if it has nowhere to go.</summary>
        public Cell Next { get; }
        /// <summary>0xRRGGBB, or -1 for none.</summary>
        public int Colour { get; }
        /// <summary>Toward Next: 0 to 1.</summary>
        public double Progress { get; }
        /// <summary>Whether it may step in the next tick.</summary>
        public bool Ready { get; }

        public override string ToString() => Texts.Of(this);
    }
}

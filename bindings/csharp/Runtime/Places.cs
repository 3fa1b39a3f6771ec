#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navsim
{
    /// <summary>X grows east, Y grows south, Z is the level.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y, int z = 0) => (X, Y, Z) = (x, y, z);

        public int X { get; }
        public int Y { get; }
        public int Z { get; }

        public static implicit operator Cell((int X, int Y) at) => new Cell(at.X, at.Y);
        public static implicit operator Cell((int X, int Y, int Z) at) => new Cell(at.X, at.Y, at.Z);
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        public bool Equals(Cell other) => (X, Y, Z) == (other.X, other.Y, other.Z);
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>In cells; whole numbers are cell centres. The engine rounds it to 1/65536.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point : IEquatable<Point>
    {
        public Point(double x, double y, int z = 0) => (X, Y, Z) = (x, y, z);

        public double X { get; }
        public double Y { get; }
        public int Z { get; }

        public static implicit operator Point((double X, double Y) at) => new Point(at.X, at.Y);
        public static implicit operator Point((double X, double Y, int Z) at) => new Point(at.X, at.Y, at.Z);
        public static implicit operator Point(Cell cell) => new Point(cell.X, cell.Y, cell.Z);
        public static bool operator ==(Point left, Point right) => left.Equals(right);
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z == other.Z;
        public override bool Equals(object? obj) => obj is Point other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rectangle of cells on one level, both corners included.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Area
    {
        public Area(int x0, int y0, int x1, int y1, int z = 0) => (X0, Y0, X1, Y1, Z) = (x0, y0, x1, y1, z);

        public int X0 { get; }
        public int Y0 { get; }
        public int X1 { get; }
        public int Y1 { get; }
        public int Z { get; }

        public static implicit operator Area((int X0, int Y0, int X1, int Y1) area) =>
            new Area(area.X0, area.Y0, area.X1, area.Y1);

        public override string ToString() => FormattableString.Invariant($"({X0}, {Y0}, {X1}, {Y1}, {Z})");
    }
}

#nullable enable

namespace Navsim
{
    /// <summary>A struct that has a twin in navsim.h. Only this package can implement it.</summary>
    public interface IRecord
    {
        internal ushort Kind { get; }
        internal int Size { get; }
    }

    /// <summary>A record that can go to the engine.</summary>
    public interface IWritable : IRecord
    {
        internal void Write(Writer to);
    }

    /// <summary>A record that can come from the engine.</summary>
    public interface IReadable : IRecord
    {
        internal void Read(Reader from);
    }

    /// <summary>What World.Apply() takes.</summary>
    public interface ICommand : IWritable { }

    /// <summary>A command that can also be an NPC's first order.</summary>
    public interface IOrder : ICommand { }

    /// <summary>What World.Ask() takes.</summary>
    public interface IQuery<TAnswer> : IWritable where TAnswer : struct, IReadable { }

    /// <summary>What a WorldEvent holds.</summary>
    public interface IEvent : IReadable { }
}

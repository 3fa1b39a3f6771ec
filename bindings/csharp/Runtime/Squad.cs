#nullable enable
using System;
using System.Linq;

namespace Navsim
{
    /// <summary>An NPC by its id, or by its name or a tag.</summary>
    public readonly struct NpcRef
    {
        private NpcRef(uint id, string? name) => (Id, Name) = (id, name);

        public uint Id { get; }
        /// <summary>Null if it is given by its id.</summary>
        public string? Name { get; }

        public static implicit operator NpcRef(uint id) => new NpcRef(id, null);
        public static implicit operator NpcRef(int id) => new NpcRef(checked((uint)id), null);
        public static implicit operator NpcRef(string name) =>
            new NpcRef(0, name ?? throw new ArgumentNullException(nameof(name)));

        public override string ToString() => Name ?? Texts.Shown(Id);
    }

    /// <summary>Whom a command is for: an id, a name or a tag, or an array of them.</summary>
    public readonly struct Squad
    {
        // Only one of these is ever in use.
        private readonly NpcRef? _one;
        private readonly Items<uint> _ids;
        private readonly Items<string> _names;
        private readonly Items<NpcRef> _mixed;

        private Squad(NpcRef? one = null, Items<uint> ids = default, Items<string> names = default, Items<NpcRef> mixed = default) =>
            (_one, _ids, _names, _mixed) = (one, ids, names, mixed);

        public int Count => _one.HasValue ? 1 : _ids.Count + _names.Count + _mixed.Count;

        public NpcRef this[int index] =>
            _one ?? (_ids.Count > 0 ? _ids[index] : _names.Count > 0 ? _names[index] : _mixed[index]);

        public static implicit operator Squad(uint id) => new Squad(one: id);
        public static implicit operator Squad(int id) => new Squad(one: id);
        public static implicit operator Squad(string name) => new Squad(one: (NpcRef)name);
        public static implicit operator Squad(uint[] ids) => new Squad(ids: ids);
        public static implicit operator Squad(ArraySegment<uint> ids) => new Squad(ids: ids);
        public static implicit operator Squad(Items<uint> ids) => new Squad(ids: ids);
        public static implicit operator Squad(string[] names) => new Squad(names: names);
        public static implicit operator Squad(NpcRef[] npcs) => new Squad(mixed: npcs);

        public override string ToString()
        {
            Squad squad = this;
            return Texts.Shown(Enumerable.Range(0, Count).Select(i => squad[i]));
        }
    }
}

#nullable enable
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Navsim
{
    /// <summary>Records as text.</summary>
    public static unsafe class Texts
    {
        /// <summary>As a scenario has it. World.Apply() takes that in every language, so it can be sent to a peer.</summary>
        public static string ToText<T>(this T command) where T : ICommand
        {
            using Scratch scratch = Scratch.Borrow();
            Native.Check(Native.navsim_command_text(scratch.Record(command), out Native.Bytes text));
            return Encoding.UTF8.GetString(text.Take());
        }

        /// <summary>For ToString(), in the manner of C#'s own records.</summary>
        internal static string Of(object record)
        {
            var members = record.GetType().GetProperties().Select(member => $"{member.Name} = {Shown(member.GetValue(record))}");
            return $"{record.GetType().Name} {{ {string.Join(", ", members)} }}";
        }

        internal static string Shown(object? value) => value is IEnumerable items and not string
            ? $"[{string.Join(", ", items.Cast<object>().Select(Shown))}]"
            : Convert.ToString(value, CultureInfo.InvariantCulture);
    }
}

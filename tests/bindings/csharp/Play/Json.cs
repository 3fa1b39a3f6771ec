using System.Collections;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Navsim;

namespace NavsimTests;

/// <summary>Converts any record, through its public properties.</summary>
internal static class Json
{
    public static object ToRecord(JsonElement json)
    {
        object record = Activator.CreateInstance(TypeNamed(json.GetProperty("class").GetString()));
        foreach (var member in json.EnumerateObject().Where(member => member.Name is not ("class" or "do" or "ask")))
        {
            var property = record.GetType().GetProperty(Pascal(member.Name));
            property.SetValue(record, To(Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType, member.Value));
        }
        return record;
    }

    public static object From(object value) => value switch
    {
        null or string or bool or int or uint or long or double => value,
        Enum => value.ToString(),
        Cell cell => new[] { cell.X, cell.Y, cell.Z },
        Point point => new[] { point.X, point.Y, point.Z },
        ITuple pair => new[] { pair[0], pair[1] },
        IEnumerable items => items.Cast<object>().Select(From).ToArray(),
        _ => value.GetType().GetProperties().ToDictionary(member => member.Name, member => From(member.GetValue(value))),
    };

    public static object[] EventsOf(World world) => world.Events.ToArray().Select(happened =>
    {
        object[] details = [null];
        typeof(WorldEvent).GetMethod(nameof(WorldEvent.Is)).MakeGenericMethod(TypeNamed(happened.Kind.ToString())).Invoke(happened, details);
        return new Dictionary<string, object>((Dictionary<string, object>)From(details[0])) { ["type"] = happened.Kind.ToString(), ["tick"] = happened.Tick };
    }).ToArray();

    private static Type TypeNamed(string name) => typeof(World).Assembly.GetType($"Navsim.{name}");

    private static string Pascal(string name) => string.Concat(name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));

    private static object To(Type type, JsonElement json)
    {
        if (type == typeof(Duration))
        {
            return json.ValueKind == JsonValueKind.Number ? json.GetInt64() : (Duration)TimeSpan.FromSeconds(json.GetProperty("seconds").GetDouble());
        }
        if (type == typeof(NpcRef))
        {
            return json.ValueKind == JsonValueKind.Number ? json.GetUInt32() : (NpcRef)json.GetString();
        }
        if (type == typeof(Squad))
        {
            return (Squad)(json.ValueKind == JsonValueKind.Array ? (NpcRef[])ArrayOf(typeof(NpcRef), json) : [(NpcRef)To(typeof(NpcRef), json)]);
        }
        if (type.IsAssignableTo(typeof(IEnumerable)) && type.IsGenericType)
        {
            Array items = ArrayOf(type.GenericTypeArguments[0], json);
            return type.GetMethod("op_Implicit", [items.GetType()]).Invoke(null, [items]);
        }
        if (json.ValueKind == JsonValueKind.Array)
        {
            var constructor = type.GetConstructors()[0];
            return constructor.Invoke(constructor.GetParameters().Select((part, i) => i < json.GetArrayLength() ? To(part.ParameterType, json[i]) : 0).ToArray());
        }
        return json.ValueKind == JsonValueKind.Object ? ToRecord(json) : type.IsEnum ? Enum.Parse(type, Pascal(json.GetString())) : json.Deserialize(type);
    }

    private static Array ArrayOf(Type type, JsonElement json)
    {
        var items = Array.CreateInstance(type, json.GetArrayLength());
        Array.Copy(json.EnumerateArray().Select(item => To(type, item)).ToArray(), items, items.Length);
        return items;
    }
}

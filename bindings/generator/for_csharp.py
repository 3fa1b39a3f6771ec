"""The records as C# structs, each of which writes or reads its own C struct. Pointers have 64 bits."""
import json
from typing import Any
from xml.sax.saxutils import escape

from model import NOTICE, Member, Model, Record, Slot, Type, pascal, wrapped

PLAIN = {"bool": "bool", "char": "char", "text": "string", "int32": "int", "int64": "long", "uint64": "ulong", "id": "uint",
         "double": "double", "variant": "IOrder"}
# The method of Writer and Reader for each shape. The others are the same in both languages.
METHODS = {"char": "Symbol", "text": "Text", "npc_ref": "Npc", "record": "Record", "variant": "Order"}
INTERFACES = {"command": "ICommand", "event": "IEvent"}


def cs_type(type: Type) -> str:
    if type.shape == "list":
        return "Squad" if type.is_squad else f"Items<{cs_type(type.item)}>"
    if type.shape == "array":
        return f"({cs_type(type.item)} X, {cs_type(type.item)} Y)"
    return type.name or PLAIN.get(type.shape) or pascal(type.shape)


def method(type: Type) -> str:
    if type.shape == "list":
        return "Squad" if type.is_squad else method(type.item) + "s"
    return "Pair" if type.shape == "array" else METHODS.get(type.shape, "Value")


def literal(type: Type, value: Any) -> str:
    if type.shape == "array":
        return f"({value[0]}, {value[1]})"
    return {"choice": f"{type.name}.{pascal(str(value))}", "char": f"'{value}'"}.get(type.shape, json.dumps(value))


def summary(text: str, indent: str) -> list[str]:
    return wrapped(f"<summary>{escape(text)}</summary>", f"{indent}/// ") if text else []


def is_needed(record: Record, member: Member) -> bool:
    return record.is_input and record.needs(member) and not member.optional


def property_lines(record: Record, member: Member) -> list[str]:
    name, type = pascal(member.name), cs_type(member.type)
    lines = summary("Required. " * (record.is_input and member.required) + member.help, "    ")
    has_default = member.type.shape == "text" or (record.is_input and member.has_odd_default)
    if member.optional or not (has_default or is_needed(record, member)):
        return [*lines, f"    public {type}{'?' * member.optional} {name} {{ get; set; }}"]
    # A struct starts as zeros, so a null stands for a member that has not been set.
    default = literal(member.type, member.default) if has_default else "default"
    return [*lines, f"    public {type} {name} {{ readonly get => _{member.name} ?? {default}; set => _{member.name} = value; }}",
            f"    private {type}? _{member.name};"]


def write_line(slot: Slot) -> str:
    name, call = pascal(slot.member.name), f"to.{method(slot.member.type)}({slot.offset}"
    if slot.flag:
        return f"        if ({name}.HasValue) {{ to.Value({slot.flag}, true); {call}, {name}.Value); }}"
    return f"        {call}, {name});"


def read_line(slot: Slot) -> str:
    type = slot.member.type
    part = type.item if type.shape in ("list", "array") else type
    generic = f"<{cs_type(part)}>" if method(part) in ("Value", "Record") else ""
    value = f"from.{method(type)}{generic}({slot.offset})"
    if slot.member.optional:
        value = f"from.Value<{'bool' if slot.flag else 'long'}>({slot.flag or slot.offset}){'' if slot.flag else ' != 0'} ? " \
                f"{value} : default({cs_type(type)}{'?' * bool(slot.flag)})"
    return f"        {pascal(slot.member.name)} = {value};"


def struct_lines(model: Model, record: Record) -> list[str]:
    layout = model.layout(record, 8)
    role = "IOrder" if record.is_order else f"IQuery<{record.answer}>" if record.answer else INTERFACES.get(record.group)
    bases = [role] if role else ["IWritable"] * record.is_input
    bases += ["IReadable"] * (record.is_output and record.group != "event")
    lines = [*summary(record.help, ""), f"public struct {record.name} : {', '.join(bases)}", "{"]
    lines += [line for member in record.members for line in property_lines(record, member)]
    lines += ["", "    public override readonly string ToString() => Texts.Of(this);"]
    lines += ["", f"    readonly ushort IRecord.Kind => {record.kind};", f"    readonly int IRecord.Size => {layout.size};"]
    if record.is_input:
        lines += ["    readonly void IWritable.Write(Writer to)", "    {",
                  *(f'        Writer.Require(_{member.name} != null, "{record.name}.{pascal(member.name)}");'
                    for member in record.members if is_needed(record, member)),
                  *map(write_line, layout.slots), "    }"]
    if record.is_output:
        lines += ["    void IReadable.Read(Reader from)", "    {", *map(read_line, layout.slots), "    }"]
    return [*lines, "}"]


def enum_lines(name: str, values: list[str], base: str = "") -> list[str]:
    return [f"public enum {name}{base}", "{", *(line.replace("\0", " ") for line in wrapped(", ".join(values), "    ")), "}"]


def source(model: Model) -> str:
    parts = [["internal static class Layout", "{", f"    public const ushort Version = {model.version};", "}"],
             enum_lines("EventKind", [f"{event.name}\0=\0{event.kind}" for event in model.group("event")], " : ushort"),
             *(enum_lines(name, list(map(pascal, choices))) for name, choices in sorted(model.enums.items())),
             *(struct_lines(model, record) for record in model.in_order()),
             ["public sealed partial class World", "{", *(
                 line for query in model.group("query") for line in [
                     *summary(query.help, "    "),
                     f"    public {query.answer} Ask(in {query.name} query) => Ask<{query.name}, {query.answer}>(query);"]), "}"]]
    body = "\n\n".join("\n".join(f"    {line}".rstrip() for line in part) for part in parts)
    return f"// <auto-generated>{NOTICE}</auto-generated>\n#nullable enable\n\nnamespace Navsim\n{{\n{body}\n}}\n"

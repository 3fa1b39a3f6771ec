"""The records as TypeScript types, and their layouts in WebAssembly's memory."""
import json
from typing import Any

from model import NOTICE, Model, Record, Slot, Type, camel, wrapped

PLAIN = {"bool": "boolean", "char": "string", "text": "string", "int32": "number", "int64": "number", "id": "number",
         "uint64": "number | bigint", "double": "number", "duration": "Duration", "npc_ref": "NpcRef", "variant": "Order"}
GIVEN = {"cell": "Numbers", "point": "Numbers", "area": "Numbers", "array": "Numbers"}
RETURNED = {"cell": "Cell", "point": "Point", "area": "Area", "array": "[number, number]"}
TAGS = {"command": "do", "event": "type", "query": "ask"}
# JavaScript has classes of these names.
RENAMED = {"Set": "SetNpc", "Map": "Grid"}
BASICS = """
/** `[x, y]` or `[x, y, level]` for a place, and `[x0, y0, x1, y1]` with or without a level for an area. */
export type Numbers = ArrayLike<number>;
export type Cell = [x: number, y: number, level: number];
export type Point = [x: number, y: number, level: number];
export type Area = [x0: number, y0: number, x1: number, y1: number, level: number];
/** Ticks, or clock time, which rounds up to whole ticks. */
export type Duration = number | { seconds: number };
/** An id, or a name or tag. */
export type NpcRef = number | string;
export type Squad = NpcRef | ArrayLike<NpcRef>;
"""


def ts_type(type: Type, is_input: bool) -> str:
    if type.shape == "list":
        return "Squad" if type.is_squad else f"{'readonly ' * is_input}{ts_type(type.item, is_input)}[]"
    return RENAMED.get(type.name, type.name) or (PLAIN | (GIVEN if is_input else RETURNED))[type.shape]


def comment(text: str, indent: str) -> list[str]:
    return [f"{indent}/** {text} */"] if text else []


def interface(record: Record) -> str:
    lines = [*comment(record.help, ""), f"export interface {RENAMED.get(record.name, record.name)} {{"]
    lines += [f'  {TAGS[record.group]}: "{record.word}";'] if record.group in TAGS else []
    lines += ["  tick: number;"] * (record.group == "event")
    for member in record.members:
        mark = "?" * (member.optional or (record.is_input and not member.required))
        lines += [*comment(member.help, "  "), f"  {camel(member.name)}{mark}: {ts_type(member.type, record.is_input)};"]
    return "\n".join([*lines, "}"])


def union(name: str, parts: list[str]) -> str:
    return "\n".join([f"export type {name} =", *wrapped(" | ".join(RENAMED.get(part, part) for part in parts) + ";", "  ")])


def declarations(model: Model) -> str:
    """A door in a setup is an `add_door` without its `do`, and so on."""
    commands = model.group("command")
    answers = [f"  {query.word}: {query.answer};" for query in model.group("query")]
    interfaces = "\n\n".join(map(interface, model.in_order()))
    for command in commands:
        interfaces = interfaces.replace(f" {command.name}[];", f' Omit<{command.name}, "do">[];')
    parts = [f"// {NOTICE}\n{BASICS}".rstrip(),
             *(union(name, [json.dumps(choice) for choice in choices]) for name, choices in sorted(model.enums.items())),
             union("Command", [record.name for record in commands]),
             union("Order", [f'Omit<{record.name},\0"npc">' for record in commands if record.is_order]).replace("\0", " "),
             union("WorldEvent", [record.name for record in model.group("event")]),
             union("Query", [record.name for record in model.group("query")]),
             "\n".join(["export interface Answers {", *answers, "}"]),
             interfaces]
    return "\n\n".join(parts) + "\n"


def type_data(model: Model, type: Type) -> dict[str, Any]:
    data = {"shape": type.shape, "size": model.extent(type, 4)[0], "name": type.name, "length": type.length,
            "item": type.shape in ("list", "array") and type_data(model, type.item)}
    return {key: value for key, value in data.items() if value}


def slot_text(model: Model, record: Record, slot: Slot) -> str:
    member = slot.member
    data = {"key": camel(member.name), "at": slot.offset, "flag": slot.flag, "optional": member.optional,
            "required": record.is_input and member.required,
            "preset": record.is_input and member.has_odd_default and member.default, "type": type_data(model, member.type)}
    return f"    {json.dumps({key: value for key, value in data.items() if value})},"


def layouts(model: Model) -> str:
    lines = [f"// {NOTICE}", f"export const LAYOUT = {model.version};", "", "/** @type {Record<string, readonly string[]>} */",
             "export const CHOICES = {", *(f"  {name}: {json.dumps(choices)}," for name, choices in sorted(model.enums.items())),
             "};", "", '/** @type {import("./shapes.js").Layout[]} */', "export const RECORDS = ["]
    for record in model.in_order():
        layout = model.layout(record, 4)
        head = {"name": record.name, "kind": record.kind, "group": record.group, "word": record.word, "size": layout.size}
        lines += [f'  {json.dumps(head | ({"isOrder": True} if record.is_order else {}))[:-1]}, "slots": [',
                  *(slot_text(model, record, slot) for slot in layout.slots), "  ]},"]
    return "\n".join([*lines, "];"]) + "\n"

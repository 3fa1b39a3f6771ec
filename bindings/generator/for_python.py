"""The records as dataclasses."""
import json
import keyword

from model import NOTICE, Member, Model, Record, Type, wrapped

PLAIN = {"bool": "bool", "char": "str", "text": "str", "int32": "int", "int64": "int", "uint64": "int", "id": "int",
         "double": "float", "duration": "Duration", "npc_ref": "NpcRef", "variant": "Order"}
GIVEN = {"cell": "Numbers", "point": "Numbers", "area": "Numbers", "array": "Numbers"}
RETURNED = {"cell": "Cell", "point": "Point", "area": "Area"}
ZEROS = {"cell": "(0, 0, 0)", "list": "()"}
BASES = {"command": "Command", "event": "Event", "answer": "Record", "other": "Record"}


def annotation(type: Type, is_input: bool) -> str:
    if type.shape == "list":
        item = annotation(type.item, is_input)
        return "Squad" if type.is_squad else f"Iterable[{item}]" if is_input else f"list[{item}]"
    if type.shape == "array" and not is_input:
        return f"tuple[{', '.join([annotation(type.item, False)] * type.length)}]"
    return type.name or (PLAIN | (GIVEN if is_input else RETURNED))[type.shape]


def default_text(member: Member) -> str:
    if member.optional:
        return "None"
    if member.default is None:
        return ZEROS.get(member.type.shape, "0")
    if isinstance(member.default, str):
        return json.dumps(member.default)
    return repr(tuple(member.default) if isinstance(member.default, list) else member.default)


def docstring(text: str) -> list[str]:
    return wrapped(f'"""{text}"""', "    ") if text else []


def record_text(record: Record) -> str:
    base = "Order" if record.is_order else BASES.get(record.group, f"Query[{record.answer}]")
    lines = ["@dataclass(kw_only=True, slots=True)", f"class {record.name}({base}):", *docstring(record.help),
             f"    _kind: ClassVar[int] = {record.kind}"]
    for member in record.members:
        is_excused = member.required and not record.needs(member)
        text = annotation(member.type, record.is_input) + " | None" * (member.optional or is_excused)
        text += f" = {'None' if is_excused else default_text(member)}" if record.is_input and not record.needs(member) else ""
        lines += [f"    {member.name}{'_' * keyword.iskeyword(member.name)}: {text}", *docstring(member.help)]
    return "\n".join(lines)


def enum_text(name: str, choices: list[str]) -> str:
    return "\n".join([f"{name} = Literal[", *wrapped(", ".join(map(json.dumps, choices)), "    "), "]"])


def module(model: Model) -> str:
    names = ", ".join(json.dumps(name) for name in sorted([*model.records, *model.enums]))
    head = [f'"""The commands, events, queries and parts of a setup.\n\n{NOTICE}\n"""', "from collections.abc import Iterable",
            "from dataclasses import dataclass", "from typing import ClassVar, Literal", "",
            "from ._base import Area, Cell, Command, Duration, Event, NpcRef, Numbers, Order, Point, Query, Record, Squad", "",
            "__all__ = [", *wrapped(names, "    "), "]", "",
            *(enum_text(name, choices) for name, choices in sorted(model.enums.items()))]
    return "\n\n\n".join(["\n".join(head), *map(record_text, model.in_order())]) + "\n"

"""Fills in navsim.h.in."""
import json
from pathlib import Path
from typing import Any

from model import NOTICE, Member, Model, Record, Type, pascal, snake, wrapped

PLAIN = {"bool": "bool", "char": "char", "int32": "int32_t", "int64": "int64_t", "uint64": "uint64_t", "id": "uint32_t",
         "double": "double", "text": "const char*", "variant": "const NavsimHead*"}


def c_type(type: Type) -> str:
    return PLAIN.get(type.shape) or f"Navsim{type.name or pascal(type.shape)}"


def constant(enum: str, choice: str) -> str:
    return f"NAVSIM_{snake(enum)}_{choice}".upper()


def kind_of(record: Record) -> str:
    return f"NAVSIM_KIND_{snake(record.name)}".upper()


def member_lines(member: Member) -> list[str]:
    name, type = member.name, member.type
    note = {"variant": " The address of an order's head.", "text": " It may be null."}.get(type.shape, "") * member.optional
    lines = wrapped("Required. " * member.required + member.help + note, "  /// ")
    lines += [f"  bool has_{name};"] * member.has_flag
    if type.shape == "list":
        pointer = "const char* const*" if type.item.shape == "text" else f"const {c_type(type.item)}*"
        return [*lines, f"  {pointer} {name};", f"  size_t {name}_count;"]
    return [*lines, f"  {c_type(type.item)} {name}[{type.length}];" if type.shape == "array" else f"  {c_type(type)} {name};"]


def assignments(place: str, type: Type, value: Any) -> list[str]:
    if type.shape == "array":
        return [line for index, item in enumerate(value) for line in assignments(f"{place}[{index}]", type.item, item)]
    text = {"choice": constant(type.name, str(value)), "char": f"'{value}'", "record": f"navsim_default_{snake(type.name)}()"}
    return [f"  {place}{'.count' * (type.shape == 'duration')} = {text.get(type.shape, json.dumps(value))};"]


def record_text(model: Model, record: Record) -> str:
    name = f"Navsim{record.name}"
    lines = [*wrapped(record.help, "/// "), f"struct {name} {{", "  NavsimHead head;"]
    lines += [line for slot in model.layout(record, 8).slots for line in member_lines(slot.member)] + ["};"]
    if record.is_input:
        lines += [f"static inline {name} navsim_default_{snake(record.name)}(void) {{", f"  {name} value;",
                  f"  navsim_blank(&value, sizeof value, {kind_of(record)});"]
        for member in record.members:
            if member.has_odd_default or member.type.shape == "record":
                lines += assignments(f"value.{member.name}", member.type, member.default)
        lines += ["  return value;", "}"]
    return "\n".join(lines)


def enum_text(name: str, choices: list[str]) -> str:
    values = ", ".join(f"{constant(name, choice)}\0=\0{index}" for index, choice in enumerate(choices))
    return "\n".join([f"typedef int32_t Navsim{name};", "enum {", *wrapped(values, "  "), "};"]).replace("\0", " ")


def query_text(query: Record) -> str:
    start = f"static inline NavsimStatus navsim_world_{query.word}("
    return "\n".join([*wrapped(query.help, "/// "), f"{start}NavsimWorld world, const Navsim{query.name}* query,",
                      f"{' ' * len(start)}const Navsim{query.answer}** answer) {{",
                      "  return navsim_world_ask(world, query, answer);", "}"])


def header(model: Model) -> str:
    records = sorted(model.records.values(), key=lambda record: record.kind)
    parts = {
        "NOTICE": NOTICE.replace("from the", "from navsim.h.in and the"),
        "LAYOUT": str(model.version),
        "DECLARATIONS": "\n".join([*(f"typedef struct Navsim{record.name} Navsim{record.name};" for record in records), "",
                                   *(enum_text(name, choices) for name, choices in sorted(model.enums.items()))]),
        "EVENTS": "\n".join(f"    const Navsim{event.name}* {event.word};" for event in model.group("event")),
        "QUERIES": "\n".join(query_text(query) for query in model.group("query")),
        "RECORDS": "\n\n".join(["\n".join(["enum {", *(f"  {kind_of(record)} = {record.kind}," for record in records), "};"]),
                                *(record_text(model, record) for record in model.in_order())]),
    }
    text = Path(__file__).with_name("navsim.h.in").read_text("utf-8")
    for name, part in parts.items():
        text = text.replace(f"@{name}@", part)
    return text

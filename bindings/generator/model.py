"""The records that navsim_describe prints, and where a C compiler puts their members."""
from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

NOTICE = "Written by bindings/generate from the engine's field lists. Do not edit."
# Other languages cannot ask for this event.
LEFT_OUT = {"Avoided"}
# Size and alignment, in bytes.
EXTENTS = {"bool": (1, 1), "char": (1, 1), "int32": (4, 4), "id": (4, 4), "choice": (4, 4), "int64": (8, 8), "uint64": (8, 8),
           "double": (8, 8), "cell": (12, 4), "point": (24, 8), "area": (20, 4), "duration": (16, 8)}
# In pointers.
WIDTHS = {"text": 1, "variant": 1, "npc_ref": 2, "list": 2}


@dataclass
class Type:
    shape: str
    length: int
    choices: list[str]
    inner: list[Type]
    name: str = ""

    @property
    def item(self) -> Type:
        return self.inner[0]

    @property
    def is_squad(self) -> bool:
        return self.shape == "list" and self.item.shape == "npc_ref"

    def walk(self) -> Iterator[Type]:
        yield self
        for inner in self.inner:
            yield from inner.walk()


@dataclass
class Member:
    name: str
    help: str
    since: int
    required: bool
    optional: bool
    type: Type  # Inside the optional, if it is one.
    default: Any

    @property
    def has_flag(self) -> bool:
        """Text and orders are absent when they are null."""
        return self.optional and self.type.shape not in ("text", "variant")

    @property
    def has_odd_default(self) -> bool:
        """Whether zeroed memory would mean something else."""
        if self.type.shape == "choice" and not self.optional:
            return bool(self.default != self.type.choices[0])
        return any(self.default) if isinstance(self.default, list) else bool(self.default)


@dataclass
class Record:
    name: str
    kind: int
    group: str  # "command", "event", "query", "answer" or "other".
    word: str  # What files call it.
    help: str
    members: list[Member]
    answer: str = ""  # Of a query.
    is_input: bool = False
    is_output: bool = False
    is_order: bool = False

    def needs(self, member: Member) -> bool:
        """An NPC's first order has no `npc`."""
        return member.required and not (self.is_order and member.name == "npc")


@dataclass
class Slot:
    member: Member
    flag: int  # Offset of the `has_` flag, or 0.
    offset: int


@dataclass
class Layout:
    size: int = 4  # That of the head.
    alignment: int = 2
    slots: list[Slot] = field(default_factory=list)

    def place(self, size: int, alignment: int) -> int:
        offset = -(-self.size // alignment) * alignment
        self.size, self.alignment = offset + size, max(self.alignment, alignment)
        return offset


def read_type(data: dict[str, Any]) -> Type:
    return Type(data["shape"], data["length"], data["choices"], [read_type(inner) for inner in data["inner"]], data.get("name", ""))


def read_member(data: dict[str, Any]) -> Member:
    whole = read_type(data["type"])
    optional = whole.shape == "optional"
    unit = f"In {data['unit']}." if data["unit"] not in ("", "times") else ""
    return Member(data["name"], f"{data['help']} {unit}".strip(), data["since"], data["required"], optional,
                  whole.item if optional else whole, data["default"])


class Model:
    def __init__(self, data: dict[str, Any]) -> None:
        self.version: int = data["layout"]
        self.records = {
            record["name"]: Record(record["name"], record["kind"], group, record["word"], record["help"],
                                   [read_member(member) for member in record["members"]])
            for group in ("other", "command", "event", "answer", "query") for record in data[group]
            if record["name"] not in LEFT_OUT}
        for query, answer in zip(self.group("query"), data["answers_to_queries"]):
            query.answer = answer
        for record in self.used_by([*self.group("command", "query"), self.records["WorldSetup"], self.records["Overrides"]]):
            record.is_input = True
        for record in self.used_by([*self.group("event", "answer"), self.records["Report"]]):
            record.is_output = True
        types = [part for record in self.records.values() for member in record.members for part in member.type.walk()]
        for order in next(part for part in types if part.shape == "variant").inner:
            self.records[order.name].is_order = True
        self.enums = {part.name: part.choices for part in types if part.shape == "choice"}

    def group(self, *names: str) -> list[Record]:
        return [record for record in self.records.values() if record.group in names]

    def used_by(self, roots: Iterable[Record]) -> list[Record]:
        """The roots and the records inside them, each after those that it holds."""
        found: dict[str, Record] = {}
        for root in roots:
            parts = [self.records[part.name] for member in root.members for part in member.type.walk() if part.shape == "record"]
            found |= {record.name: record for record in [*self.used_by(parts), root]}
        return list(found.values())

    def in_order(self) -> list[Record]:
        return self.used_by(self.records.values())

    def extent(self, type: Type, pointer: int, version: int = 0) -> tuple[int, int]:
        if type.shape == "record":
            layout = self.layout(self.records[type.name], pointer, version)
            return layout.size, layout.alignment
        if type.shape == "array":
            size, alignment = self.extent(type.item, pointer, version)
            return size * type.length, alignment
        return (WIDTHS[type.shape] * pointer, pointer) if type.shape in WIDTHS else EXTENTS[type.shape]

    def layout(self, record: Record, pointer: int, version: int = 0) -> Layout:
        """For pointers of that many bytes, in the newest version unless one is given. As in lib/src/c_api/layout.cpp."""
        layout = Layout()
        for member in sorted(record.members, key=lambda member: member.since):
            if member.since <= (version or self.version):
                flag = layout.place(1, 1) if member.has_flag else 0
                layout.slots.append(Slot(member, flag, layout.place(*self.extent(member.type, pointer, version))))
        layout.place(0, layout.alignment)
        return layout


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def wrapped(text: str, prefix: str, width: int = 120) -> list[str]:
    return textwrap.wrap(text, width, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)

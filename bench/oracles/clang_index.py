"""Collects, with libclang, what each name in a C or C++ project declares or means."""

import ctypes
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clang import cindex
from clang.cindex import Cursor
from clang.cindex import CursorKind as Kind

# These turn off examples, and what a build needs from elsewhere. CMake ignores those it does not know.
CMAKE_OPTIONS = [
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    "-DBUILD_EXAMPLES=OFF",
    "-DCURL_USE_LIBPSL=OFF",
    "-DCURL_ENABLE_SSL=OFF",
    "-DFMT_MODULE=OFF",
    "-DLEVELDB_BUILD_TESTS=OFF",
    "-DLEVELDB_BUILD_BENCHMARKS=OFF",
]

RECORDS = {
    Kind.STRUCT_DECL,
    Kind.UNION_DECL,
    Kind.CLASS_DECL,
    Kind.CLASS_TEMPLATE,
    Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
}
ALIASES = {Kind.TYPEDEF_DECL, Kind.TYPE_ALIAS_DECL, Kind.TYPE_ALIAS_TEMPLATE_DECL}
SPECIAL = {Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.CONVERSION_FUNCTION}
FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE} | SPECIAL
VALUES = {Kind.VAR_DECL, Kind.FIELD_DECL, Kind.ENUM_CONSTANT_DECL}
DECLARATIONS = RECORDS | ALIASES | FUNCTIONS | VALUES | {Kind.ENUM_DECL}
LOCALS = {
    Kind.PARM_DECL,
    Kind.LABEL_STMT,
    Kind.LABEL_REF,
    Kind.TEMPLATE_TYPE_PARAMETER,
    Kind.TEMPLATE_NON_TYPE_PARAMETER,
    Kind.NAMESPACE,
    Kind.NAMESPACE_REF,
}
USES = {Kind.TYPE_REF, Kind.TEMPLATE_REF, Kind.MEMBER_REF, Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR}
WORD = re.compile(rb"\w+")


class Place(NamedTuple):
    path: str
    line: int
    offset: int


@dataclass
class Symbol:
    """One declaration. Those that declare the same thing are joined in the Index."""

    name: str
    kind: str
    is_definition: bool = False
    is_local: bool = False
    # A constructor or an operator, which cannot be renamed.
    is_special: bool = False
    uses: set[Place] = field(default_factory=set)
    # Its bases, or the methods that it overrides.
    bases: set[Place] = field(default_factory=set)
    # The place of each call in its body, with the callee.
    calls: set[tuple[Place, Place]] = field(default_factory=set)
    last_line: int = 0


class Index:
    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.symbols: dict[Place, Symbol] = {}
        self.files: set[str] = set()
        # Where clang said what a word means.
        self.judged: set[Place] = set()
        # Places that use a macro, by file.
        self.macro_calls: dict[str, set[tuple[int, Place]]] = defaultdict(set)
        self.parents: dict[Place, Place] = {}
        self.by_linkage: dict[str, set[Place]] = defaultdict(set)
        self.macros: dict[tuple[str, str], Place] = {}
        self.walked: set[tuple[Place, int]] = set()
        self.paths: dict[int, str | None] = {}

    def find(self, place: Place) -> Place:
        while place in self.parents:
            place = self.parents[place]
        return place

    def join(self, a: Place, b: Place) -> None:
        a, b = sorted((self.find(a), self.find(b)))
        if a != b:
            self.parents[b] = a

    def read_project(self) -> None:
        with tempfile.TemporaryDirectory() as build:
            for source, arguments in compile_commands(self.checkout, Path(build)):
                self.read_unit(source, arguments)
        # The linker joins what no one file sees together, unless several programs define the name.
        for places in self.by_linkage.values():
            if sum(self.symbols[place].is_definition for place in places) == 1:
                for place in places:
                    self.join(place, min(places))

    def read_unit(self, source: str, arguments: list[str]) -> None:
        options = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        unit = cindex.Index.create().parse(source, arguments, options=options)
        if any(d.severity == cindex.Diagnostic.Fatal for d in unit.diagnostics):
            return
        self.paths = {}
        self.read_scope(unit.cursor)

    def read_scope(self, scope: Cursor) -> None:
        """Walks each declaration of a header once, however many units include it."""
        for cursor in children(scope):
            place = self.place(cursor)
            if place is None:
                continue
            kind = cursor.kind
            if kind in (Kind.NAMESPACE, Kind.LINKAGE_SPEC):
                self.judged.add(place)
                self.read_scope(cursor)
            elif (key := (place, cursor.location.offset + kind.value)) not in self.walked:
                self.walked.add(key)
                self.files.add(place.path)
                self.walk(cursor)
            elif kind in DECLARATIONS and cursor.canonical != cursor:
                self.declare(cursor)

    def place(self, cursor: Cursor) -> Place | None:
        """Returns where a cursor's name is written, if that is in the project."""
        file, line, offset = ctypes.c_void_p(), ctypes.c_uint(), ctypes.c_uint()
        # From libclang 19 this sees into the bodies of macros.
        cindex.conf.lib.clang_getSpellingLocation(
            cursor.location, ctypes.byref(file), ctypes.byref(line), None, ctypes.byref(offset)
        )
        if not file.value:
            return None
        if file.value not in self.paths:
            path = Path(cindex.File(ctypes.cast(file, cindex.c_object_p)).name).resolve()
            inside = path.is_relative_to(self.checkout)
            self.paths[file.value] = path.relative_to(self.checkout).as_posix() if inside else None
        name = self.paths[file.value]
        return Place(name, line.value, offset.value) if name else None

    def word(self, place: Place) -> str:
        match = WORD.match(read_source(self.checkout / place.path), place.offset)
        return match.group().decode() if match else ""

    def walk(self, top: Cursor) -> None:
        stack: list[tuple[Cursor, Symbol | None]] = [(top, None)]
        while stack:
            cursor, function = stack.pop()
            kind = cursor.kind
            if kind in DECLARATIONS or kind == Kind.MACRO_DEFINITION:
                place = self.declare(cursor)
                if place and kind in FUNCTIONS and cursor.is_definition():
                    function = function or self.symbols[place]
                    self.symbols[place].last_line = cursor.extent.end.line
            elif kind in USES or kind == Kind.MACRO_INSTANTIATION:
                self.use(cursor)
            elif kind in LOCALS and (place := self.place(cursor)):
                self.judged.add(place)
            elif kind == Kind.CALL_EXPR and function:
                self.call(cursor, function)
            stack.extend((child, function) for child in children(cursor))

    def declare(self, cursor: Cursor) -> Place | None:
        """Records a declaration. That of a template's instance lies where the template's does."""
        if cursor.kind == Kind.TYPE_ALIAS_TEMPLATE_DECL:  # It lies at its keyword, and its child at the name.
            cursor = next((c for c in cursor.get_children() if c.kind == Kind.TYPE_ALIAS_DECL), cursor)
        place, kind = self.place(cursor), cursor.kind
        if place is None:
            return None
        is_macro = kind == Kind.MACRO_DEFINITION
        if place not in self.symbols:
            self.add_symbol(cursor, place)
        if is_macro:
            self.join(place, self.macros.setdefault((place.path, cursor.spelling), place))
        elif cursor.canonical != cursor and (first := self.declare(cursor.canonical)):
            self.join(place, first)
        return place

    def add_symbol(self, cursor: Cursor, place: Place) -> None:
        kind, parent = cursor.kind, cursor.semantic_parent
        is_member = parent is not None and parent.kind in RECORDS
        name = cursor.spelling.split("<")[0]
        symbol = self.symbols[place] = Symbol(name, kind_of(kind, is_member))
        symbol.is_definition = kind == Kind.MACRO_DEFINITION or cursor.is_definition()
        symbol.is_local = is_local(cursor)
        symbol.is_special = kind in SPECIAL or self.word(place) != name or name.startswith("operator")
        if self.word(place) == name:
            self.judged.add(place)
        if kind in FUNCTIONS and is_member and name.lstrip("~") == parent.spelling.split("<")[0]:
            symbol.is_special = True
            if owner := self.declare(parent):
                self.symbols[owner].uses.add(place)
        if kind in (Kind.FUNCTION_DECL, Kind.VAR_DECL) and cursor.linkage == cindex.LinkageKind.EXTERNAL:
            self.by_linkage[cursor.get_usr()].add(place)
        if (
            kind in RECORDS | FUNCTIONS
            and (template := template_of(cursor))
            and (first := self.declare(template))
        ):
            self.join(place, first)
        if kind in RECORDS:
            above = [c.referenced for c in cursor.get_children() if c.kind == Kind.CXX_BASE_SPECIFIER]
        else:
            above = list(overridden(cursor)) if kind == Kind.CXX_METHOD else []
        symbol.bases = {
            base for c in above if c is not None and c.kind in DECLARATIONS and (base := self.declare(c))
        }

    def use(self, cursor: Cursor) -> None:
        place, target = self.place(cursor), cursor.referenced
        if place is None or target is None or target.kind == Kind.OVERLOADED_DECL_REF:
            return
        if self.word(place) != target.spelling.split("<")[0]:
            return
        self.judged.add(place)
        if target.kind in DECLARATIONS | {Kind.MACRO_DEFINITION} and (declared := self.declare(target)):
            self.symbols[declared].uses.add(place)
            after = read_source(self.checkout / place.path)[place.offset + len(target.spelling) :][:8]
            if target.kind == Kind.MACRO_DEFINITION and after.lstrip().startswith(b"("):
                self.macro_calls[place.path].add((place.line, declared))

    def call(self, cursor: Cursor, function: Symbol) -> None:
        """Records a call, and where it is written: the body of a macro lies outside the function."""
        target, place = cursor.referenced, self.place(cursor)
        if not place or target is None or target.kind not in FUNCTIONS | VALUES:
            return
        if not (callee := self.declare(target)) or (symbol := self.symbols[callee]).is_local:
            return
        if target.kind == Kind.CONSTRUCTOR:
            text = read_source(self.checkout / place.path)
            line = text[text.rfind(b"\n", 0, place.offset) + 1 : text.find(b"\n", place.offset)]
            # The name of a variable may stand between its type and the arguments.
            written = re.search(rb"\b%s\b(<.*>)?\s*(\w+\s*)?[({]" % re.escape(symbol.name.encode()), line)
            # An implicit constructor lies at its class's name.
            is_declared = symbol.kind == "method"
            if not written or not is_declared or target.is_copy_constructor() or target.is_move_constructor():
                return
        elif symbol.is_special:
            return
        function.calls.add((place, callee))


def kind_of(kind: Kind, is_member: bool) -> str:
    if kind in FUNCTIONS:
        return "method" if is_member else "function"
    if kind in VALUES or kind == Kind.MACRO_DEFINITION:
        return "field" if is_member else "variable"
    return "type"


def is_local(cursor: Cursor) -> bool:
    while (cursor := cursor.semantic_parent) is not None:
        if cursor.kind in FUNCTIONS:
            return True
    return False


def children(parent: Cursor) -> list[Cursor]:
    """Is get_children without the system's headers, which hold most of a unit."""
    found: list[Cursor] = []
    in_system_header, location = (
        cindex.conf.lib.clang_Location_isInSystemHeader,
        cindex.conf.lib.clang_getCursorLocation,
    )
    is_unit = parent.kind == Kind.TRANSLATION_UNIT

    def visit(child: Cursor, _parent: Cursor, _data: None) -> int:
        if not (is_unit and in_system_header(location(child))):
            child._tu = parent._tu
            found.append(child)
        return 1  # Go on with the next sibling.

    cindex.conf.lib.clang_visitChildren(parent, cindex.callbacks["cursor_visit"](visit), None)
    return found


def template_of(cursor: Cursor) -> Cursor | None:
    return cindex.conf.lib.clang_getSpecializedCursorTemplate(cursor)


def overridden(method: Cursor) -> Iterator[Cursor]:
    cursors, count = ctypes.POINTER(cindex.Cursor)(), ctypes.c_uint()
    cindex.conf.lib.clang_getOverriddenCursors(method, ctypes.byref(cursors), ctypes.byref(count))
    for cursor in cursors[: count.value]:
        cursor._tu = method._tu
        yield cursor


@cache
def read_source(path: Path) -> bytes:
    return path.read_bytes()


def compile_commands(checkout: Path, build: Path) -> Iterator[tuple[str, list[str]]]:
    """Yields each source file of the project's CMake build, with its preprocessor's arguments."""
    subprocess.run(["cmake", "-S", checkout, "-B", build, *CMAKE_OPTIONS], check=True, capture_output=True)
    commands = {c["file"]: c for c in reversed(json.loads((build / "compile_commands.json").read_text()))}
    for source, command in sorted(commands.items()):
        if not os.path.exists(source):
            continue  # The build would generate it.
        words = shlex.split(command["command"].replace("-isystem ", "-I"))
        yield source, ["-w", *(word for word in words if word.startswith(("-I", "-D", "-U", "-std=")))]

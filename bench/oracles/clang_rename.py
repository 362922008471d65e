"""Answers what a rename edits in C and C++. See renameOracles in bench/accuracy for the protocol.

A rename edits every declaration and use of a definition, of the methods that it overrides or that
override it, of a template's specializations, and a class's constructors and destructor. A word in
code of which clang says nothing is neither required nor wrong: one that the preprocessor skipped,
one in a macro that is never expanded, or one that depends on a template's parameter.

Parsing is slow and a question is not, so each candidate carries its own truth.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from clang_index import Index, Place, read_source

# Comments and literals are matched so that the words in them are not.
TOKEN = re.compile(
    rb"""//(?:\\\n|[^\n])*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    rb"""|\d[\w']*|(?P<word>[A-Za-z_]\w*)""",
    re.DOTALL,
)
DEFINE = re.compile(rb"\s*#\s*define\s+(\w+)")
CALLED = re.compile(rb"\w+\s*(<[^;]*?>\s*)?[({]")
KEYWORDS = re.compile(r"if|for|while|switch|return|sizeof|do|else|try|catch|defined|const|noexcept|\w+_cast")

Lines = list[tuple[str, int]]


def lines(places: Iterable[Place]) -> Lines:
    return sorted({(place.path, place.line) for place in places})


def with_variants(checkout: Path, declarations: Lines) -> Lines:
    """Adds the other #define lines of a macro in its file, which the preprocessor may have skipped."""
    found = set(declarations)
    for path, line in declarations:
        macros = macros_in(checkout / path)
        found |= {(path, other) for other, name in macros.items() if name == macros.get(line)}
    return sorted(found)


@cache
def macros_in(path: Path) -> dict[int, bytes]:
    matches = enumerate(map(DEFINE.match, read_source(path).split(b"\n")), 1)
    return {line: match[1] for line, match in matches if match}


class Renamer:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.declarations: dict[Place, list[Place]] = defaultdict(list)
        self.above: dict[Place, set[Place]] = defaultdict(set)
        self.below: dict[Place, set[Place]] = defaultdict(set)
        self.extenders: dict[Place, set[Place]] = defaultdict(set)
        for place, symbol in index.symbols.items():
            self.declarations[index.find(place)].append(place)
            for base in symbol.bases:
                self.above[index.find(place)].add(index.find(base))
                self.below[index.find(base)].add(index.find(place))
                self.extenders[base].add(place)
        self.unjudged: dict[str, list[Place]] = defaultdict(list)
        self.unjudged_calls: dict[str, set[int]] = defaultdict(set)
        for path in index.files:
            self.find_unjudged(path)

    def find_unjudged(self, path: str) -> None:
        text = read_source(self.index.checkout / path)
        line, counted = 1, 0
        for match in TOKEN.finditer(text):
            line, counted = line + text.count(b"\n", counted, match.start()), match.start()
            place = Place(path, line, counted)
            if match["word"] and place not in self.index.judged:
                word = match["word"].decode()
                self.unjudged[word].append(place)
                if CALLED.match(text, counted, counted + 200) and not KEYWORDS.fullmatch(word):
                    self.unjudged_calls[path].add(line)

    def family(self, start: Place) -> set[Place]:
        family, queue = {start}, [start]
        while queue and self.index.symbols[start].kind == "method":
            member = queue.pop()
            found = (self.above[member] | self.below[member]) - family
            family |= found
            queue += found
        return family

    def descendants(self, start: Place) -> set[Place]:
        """What extends one specialization of a template does not extend the bases of another."""
        is_type = self.index.symbols[start].kind == "type"
        found: set[Place] = set()
        queue = list(self.declarations[start])
        while queue:
            for place in self.extenders[queue.pop()] - found:
                same = [place] if is_type else self.declarations[self.index.find(place)]
                found.update(same)
                queue += same
        return found

    def truth(self, place: Place) -> dict[str, object]:
        index, symbol = self.index, self.index.symbols[place]
        root = index.find(place)
        declared = [p for member in self.family(root) for p in self.declarations[member]]
        body = range(place.line, symbol.last_line + 1)
        callees = {callee for at, callee in symbol.calls if at.path == place.path and at.line in body}
        callees |= {macro for line, macro in index.macro_calls[place.path] if line in body}
        return {
            "name": symbol.name,
            "path": place.path,
            "line": place.line,
            "kind": symbol.kind,
            "family": bool(self.above[root] or self.below[root]),
            "rename": lines([*declared, *(use for p in declared for use in index.symbols[p].uses)]),
            "aliased": lines(self.unjudged[symbol.name]),
            "implementations": lines(self.descendants(root)),
            "callees": lines(callees),
            "callee_aliases": [
                with_variants(index.checkout, lines(self.declarations[index.find(callee)]))
                for callee in sorted(callees)
            ],
            "callees_partial": not self.unjudged_calls[place.path].isdisjoint(body),
        }

    def candidates(self, root: Path) -> Iterator[dict[str, object]]:
        """Yields each thing once: at its definition, or else where it is first declared."""
        symbols = self.index.symbols
        for places in list(self.declarations.values()):
            place = min(places, key=lambda p: (not symbols[p].is_definition, p))
            symbol = symbols[place]
            is_opaque = symbol.kind == "type" and not symbol.is_definition
            if Path(place.path).is_relative_to(root) and not (
                symbol.is_local or symbol.is_special or is_opaque
            ):
                yield self.truth(place)


def main() -> None:
    verb, checkout, root = sys.argv[1:]
    if verb == "truth":
        sys.stdout.writelines(sys.stdin)
        return
    index = Index(Path(checkout).resolve())
    index.read_project()
    for path in sorted(index.files):
        print(json.dumps({"file": path}))
    for candidate in Renamer(index).candidates(Path(root)):
        print(json.dumps(candidate))


if __name__ == "__main__":
    main()

"""Says what a rename of a Python definition edits, in the protocol of ../accuracy/oracle_rename.go.

Pyright is asked where each occurrence of the name is declared. A member's family is every member
of that name which some class has together with it, as its own or from a base. A place that
pyright cannot bind belongs to no rename. Names such as __init__ cannot be renamed.
"""

import ast
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rename_python_server import Place, Pyright
from rename_python_source import Function, Scope, Source, Symbol

Site = tuple[str, int]


def sites(places: Iterable[Place]) -> list[Site]:
    return sorted({(place.file, place.line) for place in places})


class Project:
    def __init__(self, sources: dict[str, Source], pyright: Pyright) -> None:
        self.sources, self.pyright = sources, pyright
        self.symbols = [symbol for source in sources.values() for symbol in source.symbols]
        self.declared = {d.place: symbol for symbol in self.symbols for d in symbol.declarations}
        self.classes = {symbol.members: symbol for symbol in self.symbols if symbol.members}
        self.bases = {members: list(self.bases_of(symbol)) for members, symbol in self.classes.items()}
        self.lineage = {members: self.linearize(members, ()) for members in self.classes}
        self.aliases: dict[str, set[str]] = defaultdict(set)
        for source in sources.values():
            for node in ast.walk(source.tree):
                if isinstance(node, ast.alias) and node.asname:
                    self.aliases[node.name].add(node.asname)

    def meanings(self, at: Place | None) -> list[Symbol]:
        if at is None:
            return []
        found = self.pyright.declarations(at)
        return list(dict.fromkeys(self.declared[place] for place in found if place in self.declared))

    def bases_of(self, symbol: Symbol) -> Iterator[Scope]:
        for d in symbol.declarations:
            for base in d.node.bases if isinstance(d.node, ast.ClassDef) else []:
                named = base.value if isinstance(base, ast.Subscript) else base
                for meant in self.meanings(self.sources[d.place.file].last_name(named)):
                    if meant.members:
                        yield meant.members

    def linearize(self, members: Scope, below: tuple[Scope, ...]) -> list[Scope]:
        """Returns a class and its ancestors, each after all that inherit from it."""
        if members in below:
            return []
        order = [members]
        for base in self.bases[members]:
            order += self.linearize(base, (*below, members))
        return list(dict.fromkeys(order[::-1]))[::-1]

    def family(self, symbol: Symbol) -> set[Symbol]:
        family, name = {symbol}, symbol.name
        if not symbol.is_member() or name.startswith("__"):
            return family
        groups = [{c.symbols[name] for c in line if name in c.symbols} for line in self.lineage.values()]
        while grown := [group for group in groups if group & family and group - family]:
            family = family.union(*grown)
        return family

    def subclasses(self, members: Scope | None) -> list[Scope]:
        return [sub for sub, line in self.lineage.items() if members in line[1:]]

    def implementations(self, symbol: Symbol) -> Iterator[Place]:
        for sub in self.subclasses(symbol.members):
            yield self.classes[sub].principal().place
        for sub in self.subclasses(symbol.scope):
            if (overrider := sub.symbols.get(symbol.name)) and overrider in self.family(symbol):
                yield from (d.place for d in overrider.declarations if isinstance(d.node, Function))
                if not overrider.principal().incidental:
                    yield overrider.principal().place

    def candidates(self, root: str) -> Iterator[dict[str, Any]]:
        for symbol in self.symbols:
            at = symbol.principal().place
            is_special = symbol.name == "_" or symbol.name.startswith("__") and symbol.name.endswith("__")
            if Path(at.file).is_relative_to(root) and not is_special and not symbol.scope.is_local():
                related = len(self.family(symbol)) > 1 or bool(self.subclasses(symbol.members))
                yield {
                    "name": symbol.name,
                    "path": at.file,
                    "line": at.line,
                    "column": at.column,
                    "kind": symbol.kind(),
                    "family": related or symbol.members is not None and bool(self.bases[symbol.members]),
                }

    def callees(self, symbol: Symbol) -> Iterator[Symbol]:
        d = symbol.principal()
        if not isinstance(d.node, Function):
            return
        for part in [d.node.args, *d.node.body]:
            for call in ast.walk(part):
                if isinstance(call, ast.Call):
                    for callee in self.meanings(self.sources[d.place.file].last_name(call.func)):
                        line = self.lineage[callee.members] if callee.members else []
                        yield next((c.symbols["__init__"] for c in line if "__init__" in c.symbols), callee)

    def spellings(self, name: str) -> set[str]:
        names = {name}
        while more := {alias for known in names for alias in self.aliases[known]} - names:
            names |= more
        return names

    def uses(self, names: set[str]) -> dict[tuple[str, Symbol], set[Site]]:
        """Returns the lines on which each word means each symbol. Each file is opened once."""
        found: dict[tuple[str, Symbol], set[Site]] = defaultdict(set)
        for source in self.sources.values():
            for name in sorted(names):
                for at in source.occurrences(name):
                    for symbol in self.meanings(at):
                        found[name, symbol].add((at.file, at.line))
                        # What a file declares or imports at its top is what its __all__ names.
                        if isinstance(symbol.scope.node, ast.Module) and source.binds(name, at.line):
                            found[name, symbol].update((at.file, line) for line in source.exported(name))
        return found

    def truths(self, sample: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        uses = self.uses({name for row in sample for name in self.spellings(row["name"])})
        for row in sample:
            symbol = self.declared[Place(row["path"], row["line"], row["column"])]
            family, callees = self.family(symbol), list(dict.fromkeys(self.callees(symbol)))
            declarations = sites(d.place for member in family for d in member.declarations)
            used = {
                name: {at for m in family for at in uses[name, m]} for name in self.spellings(symbol.name)
            }
            yield row | {
                "rename": sorted(used.pop(symbol.name).union(declarations)),
                "aliased": sorted({at for lines in used.values() for at in lines}),
                "implementations": sites(self.implementations(symbol)),
                "callees": sites(callee.principal().place for callee in callees),
                "callee_aliases": [sites(d.place for d in callee.declarations) for callee in callees],
            }


def copy_sources(checkout: Path, workspace: Path) -> dict[str, Source]:
    """Copies the Python files, so that no configuration in the checkout hides any from pyright."""
    sources = {}
    for path in sorted(checkout.rglob("*.py")):
        file = path.relative_to(checkout)
        if any(part.startswith(".") for part in file.parts) or path.is_symlink() or not path.is_file():
            continue
        try:
            text = path.read_text(encoding="utf-8-sig")
            (workspace / file).parent.mkdir(parents=True, exist_ok=True)
            (workspace / file).write_text(text, encoding="utf-8")
            sources[file.as_posix()] = Source(file.as_posix(), text)
        except (SyntaxError, UnicodeDecodeError) as error:
            print(f"{file} is not analysed: {error}", file=sys.stderr)
    return sources


def main() -> None:
    verb, checkout, root = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder).resolve()
        sources = copy_sources(Path(checkout), workspace)
        # The root is a package, so imports start from the folder that holds it.
        # On one platform, the code for the others would count as unreachable and bind nothing.
        config = {"extraPaths": [str(Path(root).parent)], "pythonPlatform": "All", "typeCheckingMode": "off"}
        (workspace / "pyrightconfig.json").write_text(json.dumps(config))
        pyright = Pyright(workspace)
        try:
            project = Project(sources, pyright)
            if verb == "candidates":
                rows = [*({"file": file} for file in sources), *project.candidates(root)]
            else:
                rows = list(project.truths([json.loads(line) for line in sys.stdin]))
        finally:
            pyright.close()
    for row in rows:
        print(json.dumps(row))


if __name__ == "__main__":
    main()

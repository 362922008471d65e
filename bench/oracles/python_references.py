"""Finds the uses of Python definitions with jedi.

Reads a `question` of ../oracle.go on stdin and prints its `bindings`.
"""

import ast
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

import jedi


class Target(TypedDict):
    file: str
    name: str
    lines: list[int]


class Site(TypedDict):
    file: str
    line: int


def spellings(trees: list[ast.Module], targets: list[Target]) -> dict[str, set[int]]:
    """Maps each name, and each alias that some import gives it, to the targets it may mean."""
    meanings: dict[str, set[int]] = defaultdict(set)
    for index, target in enumerate(targets):
        meanings[target["name"]].add(index)
    aliases = {
        (alias.name, alias.asname)
        for tree in trees
        for alias in ast.walk(tree)
        if isinstance(alias, ast.alias) and alias.asname
    }
    while grown := [(old, new) for old, new in aliases if meanings[old] - meanings[new]]:
        for old, new in grown:
            meanings[new] |= meanings[old]
    return {name: indexes for name, indexes in meanings.items() if indexes}


def answers(
    file: str, project: jedi.Project, names: set[str]
) -> Iterator[tuple[str, int, list[tuple[Path, int, str]]]]:
    """Yields each identifier among names, its line, and the declarations jedi binds it to."""
    script = jedi.Script(
        path=Path(file).resolve(), project=project, environment=jedi.InterpreterEnvironment()
    )
    used = script._module_node.get_used_names()
    for name in sorted(names.intersection(used)):
        for leaf in used[name]:
            # From these declarations jedi would go to the member that they seem to override.
            if leaf.is_definition() and leaf.get_definition().type in ("funcdef", "classdef", "param"):
                continue
            # Jedi stops answering after 300 inferences in one scope, counted over a script's life.
            script._inference_state.inferred_element_counts.clear()
            found = script.goto(leaf.line, leaf.column, follow_imports=True)
            # A parameter can share a definition's name and line.
            if not any(each.type == "param" for each in found):
                yield name, leaf.line, [(each.module_path, each.line, each.name) for each in found]


def main() -> None:
    question = json.load(sys.stdin)
    targets: list[Target] = question["targets"]
    sources = {file: Path(file).read_bytes() for file in question["files"]}
    meanings = spellings([ast.parse(source, file) for file, source in sources.items()], targets)
    declared = {
        (Path(target["file"]).resolve(), line, target["name"]): index
        for index, target in enumerate(targets)
        for line in target["lines"]
    }
    # The root is a package, so imports start from the folder that holds it.
    project = jedi.Project(Path.cwd(), added_sys_path=[str(Path(question["root"]).resolve().parent)])
    wanted = re.compile("|".join(meanings).encode())
    uses: list[list[Site]] = [[] for _ in targets]
    unknown: list[list[Site]] = [[] for _ in targets]
    for file, source in sources.items():
        if not wanted.search(source):
            continue
        path = Path(file).resolve()
        for name, line, found in answers(file, project, set(meanings)):
            if (path, line, name) in declared and (not found or (path, line, name) in found):
                continue
            for index in {declared[place] for place in found if place in declared}:
                uses[index].append({"file": file, "line": line})
            if not found:
                for index in meanings[name]:
                    unknown[index].append({"file": file, "line": line})
    json.dump({"files": list(sources), "uses": uses, "unknown": unknown}, sys.stdout)


if __name__ == "__main__":
    main()

"""Finds the imports of Python files with `ast`, and their files with `importlib`. Nothing is imported.

Reads {files} on stdin and prints the `importGraph` of ../oracle.go.
"""

import ast
import json
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

TOP = Path.cwd()
MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def search_path(file: Path, module: str) -> list[Path]:
    """Orders folders as an interpreter does: the program's, the standard library, installed projects."""
    folders = [folder for folder in file.parents if folder.is_relative_to(TOP)]
    packages = [folder for folder in folders if (folder / "__init__.py").is_file()]
    path = [packages[-1].parent if packages else file.parent]
    if module.partition(".")[0] not in sys.stdlib_module_names:
        for folder in folders:
            if folder == TOP or any((folder / name).is_file() for name in MANIFESTS):
                path += [folder, folder / "src"]
    return path


def find(module: str, path: list[Path]) -> str | None:
    """Returns the file of a dotted name. A namespace package has none."""
    folders, origin = [str(folder) for folder in path], None
    for part in module.split("."):
        spec = PathFinder.find_spec(part, folders)
        if spec is None:
            return None
        folders, origin = list(spec.submodule_search_locations or []), spec.origin
    return origin


def imported(file: Path, node: ast.Import | ast.ImportFrom) -> Iterator[str | None]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield find(alias.name, search_path(file, alias.name))
        return
    path = [file.parents[node.level - 1]] if node.level else search_path(file, node.module or "")
    yield find(node.module or "__init__", path)
    for alias in node.names:
        yield find(f"{node.module}.{alias.name}" if node.module else alias.name, path)


def main() -> None:
    files: list[str] = json.load(sys.stdin)["files"]
    edges: list[dict[str, object]] = []
    for file in files:
        for node in ast.walk(ast.parse(Path(file).read_bytes(), file)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                found = [Path(origin) for origin in imported(TOP / file, node) if origin]
                targets = [path.relative_to(TOP).as_posix() for path in found if path.is_relative_to(TOP)]
                edges.append(dict(file=file, line=node.lineno, targets=targets))
    json.dump(dict(files=files, imports=edges), sys.stdout)


if __name__ == "__main__":
    main()

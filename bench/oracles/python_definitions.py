"""Lists the declarations of Python files with the standard `ast` module.

Reads {files} on stdin and prints the `declaration` rows of ../oracle.go.
"""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path


def bound_names(statement: ast.Assign | ast.AnnAssign) -> Iterator[ast.Name | ast.Attribute]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    for target in targets:
        for node in ast.walk(target):
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                yield node


def declarations(parent: ast.AST, scope: str, local: bool) -> Iterator[dict[str, object]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            is_class = isinstance(node, ast.ClassDef)
            kind = "type" if is_class else "method" if scope else "function"
            yield row(node.name, kind, node.lineno, node, scope, local)
            yield from declarations(node, f"{scope}.{node.name}", local or not is_class)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for name in bound_names(node):
                if isinstance(name, ast.Name):
                    yield row(name.id, "variable", name.lineno, node, scope, optional=bool(scope))
                elif local and ast.unparse(name.value) == "self":
                    yield row(name.attr, "other", name.lineno, node, scope, optional=True)
        else:
            yield from declarations(node, scope, local)


def row(name: str, kind: str, line: int, node: ast.stmt, scope: str, optional: bool) -> dict[str, object]:
    return dict(name=name, kind=kind, line=line, end=node.end_lineno, scope=scope, optional=optional)


def main() -> None:
    rows: list[dict[str, object]] = []
    for file in json.load(sys.stdin)["files"]:
        tree = ast.parse(Path(file).read_bytes(), file)
        rows += ({"file": file, **found} for found in declarations(tree, "", local=False))
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()

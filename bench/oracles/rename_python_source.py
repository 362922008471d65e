"""Lists what a Python file declares, by the standard library's parser."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rename_python_server import Place

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(eq=False)
class Scope:
    """A module, a class or a function."""

    node: ast.AST
    outer: "Scope | None" = None
    symbols: dict[str, "Symbol"] = field(default_factory=dict)

    def is_local(self) -> bool:
        return isinstance(self.node, Function) or self.outer is not None and self.outer.is_local()


@dataclass
class Declaration:
    place: Place
    node: ast.AST
    # An assignment to self outside __init__ may as well be a mere use of what a base declares.
    incidental: bool


@dataclass(eq=False)
class Symbol:
    """All the declarations of one name in one scope."""

    name: str
    scope: Scope
    declarations: list[Declaration] = field(default_factory=list)
    # The body of a class.
    members: Scope | None = None

    def is_member(self) -> bool:
        return isinstance(self.scope.node, ast.ClassDef)

    def principal(self) -> Declaration:
        """Returns the first declaration that is neither incidental nor an @overload."""

        def is_overload(node: ast.AST) -> bool:
            decorators = node.decorator_list if isinstance(node, Function) else []
            return any(ast.unparse(each).endswith("overload") for each in decorators)

        return min(self.declarations, key=lambda d: (d.incidental, is_overload(d.node)))

    def kind(self) -> str:
        node = self.principal().node
        if isinstance(node, ast.ClassDef):
            return "type"
        if isinstance(node, Function):
            return "method" if self.is_member() else "function"
        return "field" if self.is_member() else "variable"


class Source:
    def __init__(self, file: str, text: str) -> None:
        self.file, self.text, self.lines = file, text, text.split("\n")
        self.tree = ast.parse(text, file)
        self.symbols: list[Symbol] = []
        self.top = Scope(self.tree)
        self.visit(self.tree, self.top)

    def place(self, line: int, before: str) -> Place:
        return Place(self.file, line, len(before.encode("utf-16-le")) // 2)

    def last_name(self, node: ast.AST) -> Place | None:
        """Returns the place of the c in a.b.c."""
        if not isinstance(node, ast.Name | ast.Attribute):
            return None
        assert node.end_lineno
        name = node.id if isinstance(node, ast.Name) else node.attr
        text = self.lines[node.end_lineno - 1].encode()[: node.end_col_offset].decode()
        return self.place(node.end_lineno, text[: -len(name)])

    def occurrences(self, name: str) -> Iterator[Place]:
        """Yields each place of a word, in strings too: they may be annotations or hold fields."""
        if name in self.text:
            word = re.compile(rf"\b{name}\b")
            for number, line in enumerate(self.lines, 1):
                yield from (self.place(number, line[: match.start()]) for match in word.finditer(line))

    def binds(self, name: str, line: int) -> bool:
        """Tells whether a line imports or declares a name."""
        if "__all__" not in self.text:
            return False
        imports = (node for node in ast.walk(self.tree) if isinstance(node, ast.alias))
        declared = self.top.symbols[name].declarations if name in self.top.symbols else []
        return any(d.place.line == line for d in declared) or any(
            node.lineno == line and (node.asname or node.name) == name for node in imports
        )

    def exported(self, name: str) -> Iterator[int]:
        """Yields the lines on which __all__ lists a name."""
        for statement in self.tree.body:
            if self.lines[statement.lineno - 1].startswith("__all__"):
                for node in ast.walk(statement):
                    if isinstance(node, ast.Constant) and node.value == name:
                        yield node.lineno

    def declare(
        self, scope: Scope, name: str, at: Place | None, node: ast.AST, incidental: bool = False
    ) -> Symbol:
        assert at
        if name not in scope.symbols:
            scope.symbols[name] = Symbol(name, scope)
            self.symbols.append(scope.symbols[name])
        scope.symbols[name].declarations.append(Declaration(at, node, incidental))
        return scope.symbols[name]

    def visit(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, Function | ast.ClassDef):
            keyword = re.search(r"\b(def|class)\s+", self.lines[node.lineno - 1])
            assert keyword
            at = self.place(node.lineno, keyword.string[: keyword.end()])
            symbol = self.declare(scope, node.name, at, node)
            scope = Scope(node, scope)
            if isinstance(node, ast.ClassDef):
                symbol.members = symbol.members or scope
                scope = symbol.members
        elif isinstance(node, ast.comprehension | ast.Lambda):
            return
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if not isinstance(scope.node, Function):
                self.declare(scope, node.id, self.last_name(node), node)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.visit_attribute(node, scope)
        for child in ast.iter_child_nodes(node):
            self.visit(child, scope)

    def visit_attribute(self, node: ast.Attribute, scope: Scope) -> None:
        """Declares the x of self.x = 1."""
        while scope.outer and isinstance(scope.outer.node, Function):
            scope = scope.outer
        method, owner = scope.node, scope.outer
        if isinstance(method, Function) and owner and isinstance(owner.node, ast.ClassDef):
            receiver = [arg.arg for arg in method.args.posonlyargs + method.args.args][:1]
            if [ast.unparse(node.value)] == receiver:
                self.declare(owner, node.attr, self.last_name(node), node, method.name != "__init__")

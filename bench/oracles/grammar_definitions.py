"""Lists functions, methods and types with tree-sitter, where Ctags lacks a language or errs often.

Reads {language, files} on stdin and prints the `declaration` rows of ../oracle.go.
"""

import importlib
import json
import sys
from itertools import pairwise
from pathlib import Path

from tree_sitter import Language, Node, Parser, Query, QueryCursor

GRAMMARS = {"objective-c": "objc", "terraform": "hcl"}

# A capture is a declaration's name, and the capture's own name is its kind.
QUERIES = {
    "dart": """
        (function_signature name: (identifier) @function)
        (getter_signature name: (identifier) @function)
        (setter_signature name: (identifier) @function)
        (class_definition name: (identifier) @type)
        (enum_declaration name: (identifier) @type)
        (mixin_declaration (identifier) @type)
        (extension_declaration name: (identifier) @type)
        (type_alias "typedef" . (type_identifier) @type "=")
    """,
    "haskell": """
        (declarations [(function name: (_) @function) (bind name: (_) @function)
                       (signature name: (_) @function)])
        (class_declarations (signature name: (_) @function))
        (instance_declarations [(function name: (_) @function) (bind name: (_) @function)])
        (data_type name: (_) @type)
        (newtype name: (_) @type)
        (type_synonym name: (_) @type)
        (class name: (_) @type)
    """,
    "hcl": """
        (config_file (body (block (string_lit (template_literal) @block) . (block_start))))
    """,
    "kotlin": """
        (function_declaration name: (_) @function)
        (class_declaration name: (_) @type)
        (object_declaration name: (_) @type)
        (type_alias type: (identifier) @type)
    """,
    "lua": """
        (function_declaration name: (_) @function)
        (assignment_statement
            (variable_list . name: [(identifier) (dot_index_expression)] @function)
            (expression_list . value: (function_definition)))
        (field . name: (identifier) @function value: (function_definition))
    """,
    "objc": """
        (method_definition (method_type) . (identifier) @method)
        (method_declaration (method_type) . (identifier) @method)
        (function_definition declarator: (function_declarator declarator: (identifier) @function))
        (class_interface "@interface" . (identifier) @type)
        (class_implementation "@implementation" . (identifier) @type)
        (protocol_declaration "@protocol" . (identifier) @type)
    """,
    "scala": """
        (function_definition name: (_) @function)
        (function_declaration name: (_) @function)
        (class_definition name: (_) @type)
        (trait_definition name: (_) @type)
        (object_definition name: (_) @type)
        (enum_definition name: (_) @type)
        (type_definition name: (_) @type)
    """,
    "swift": """
        (function_declaration "func" @function)
        (protocol_function_declaration "func" @function)
        (init_declaration "init" @function)
        (class_declaration ["class" "struct" "enum" "actor"] . (type_identifier) @type)
        (protocol_declaration "protocol" . (type_identifier) @type)
        (typealias_declaration "typealias" . (type_identifier) @type)
    """,
    "zig": """
        (function_declaration name: (identifier) @function)
        (variable_declaration
            ["const" "var"] . (identifier) @type
            [(struct_declaration) (enum_declaration) (union_declaration)
             (opaque_declaration) (error_set_declaration)])
    """,
}


def name_at(node: Node) -> str:
    # A query cannot anchor on a Swift operator, so it captures the keyword before the name.
    if node.type == "func" and node.next_sibling:
        return name_at(node.next_sibling)
    return (node.text or b"").decode()


def selector_at(first: Node) -> str:
    """Joins the labels of an Objective-C method's parameters, if it has any."""
    parts = first.parent.children if first.parent else []
    labels = [label for label, after in pairwise(parts) if after.type == "method_parameter"]
    return "".join(f"{name_at(label)}:" for label in labels) or name_at(first)


def main() -> None:
    question = json.load(sys.stdin)
    grammar = GRAMMARS.get(question["language"], question["language"])
    language = Language(importlib.import_module(f"tree_sitter_{grammar}").language())
    query = Query(language, QUERIES[grammar])
    rows: list[dict[str, object]] = []
    for file in question["files"]:
        source = Path(file).read_bytes()
        tree = Parser(language).parse(source)
        for kind, nodes in QueryCursor(query).captures(tree.root_node).items():
            for start, node in sorted({node.start_byte: node for node in nodes}.items()):
                name = selector_at(node) if kind == "method" else name_at(node)
                line = source.count(b"\n", 0, start) + 1
                rows.append({"file": file, "name": name, "kind": kind, "line": line})
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()

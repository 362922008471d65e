"""Lists functions, methods and types with tree-sitter, for languages that Ctags lacks.

Reads {language, files} on stdin and prints the `declaration` rows of ../oracle.go.
"""

import importlib
import json
import sys
from pathlib import Path

from tree_sitter import Language, Node, Parser, Query, QueryCursor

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
    "hcl": """
        (config_file (body (block (string_lit (template_literal) @block) . (block_start))))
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


def name_range(node: Node) -> tuple[int, int]:
    # A query cannot anchor on a Swift operator, so it captures the keyword before the name.
    if node.type == "func" and node.next_sibling:
        return node.next_sibling.byte_range
    return node.byte_range


def main() -> None:
    question = json.load(sys.stdin)
    grammar = "hcl" if question["language"] == "terraform" else question["language"]
    language = Language(importlib.import_module(f"tree_sitter_{grammar}").language())
    query = Query(language, QUERIES[grammar])
    rows: list[dict[str, object]] = []
    for file in question["files"]:
        source = Path(file).read_bytes()
        tree = Parser(language).parse(source)
        for kind, nodes in QueryCursor(query).captures(tree.root_node).items():
            for start, end in sorted({name_range(node) for node in nodes}):
                line = source.count(b"\n", 0, start) + 1
                rows.append({"file": file, "name": source[start:end].decode(), "kind": kind, "line": line})
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()

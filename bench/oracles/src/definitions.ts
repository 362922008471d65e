// Lists the declarations of TypeScript files with the compiler's parser.
// Reads {files} on stdin and prints the `declaration` rows of ../../oracle.go.
import { readFileSync } from "node:fs";
import ts from "typescript";

type Kind = "function" | "method" | "type" | "variable" | "other";

interface Declaration {
  file: string;
  name: string;
  kind: Kind;
  line: number;
  end: number;
  scope: string;
  optional: boolean;
}

/** Returns undefined for a node that declares nothing an outline could list. */
function kindOf(node: ts.Node): Kind | undefined {
  switch (node.kind) {
    case ts.SyntaxKind.FunctionDeclaration:
      return "function";
    case ts.SyntaxKind.MethodDeclaration:
    case ts.SyntaxKind.MethodSignature:
    case ts.SyntaxKind.Constructor:
    case ts.SyntaxKind.GetAccessor:
    case ts.SyntaxKind.SetAccessor:
      return "method";
    case ts.SyntaxKind.ClassDeclaration:
    case ts.SyntaxKind.InterfaceDeclaration:
    case ts.SyntaxKind.TypeAliasDeclaration:
    case ts.SyntaxKind.EnumDeclaration:
      return "type";
    case ts.SyntaxKind.VariableDeclaration:
    case ts.SyntaxKind.BindingElement:
      return "variable";
    case ts.SyntaxKind.ModuleDeclaration:
    case ts.SyntaxKind.PropertyDeclaration:
    case ts.SyntaxKind.PropertySignature:
    case ts.SyntaxKind.PropertyAssignment:
    case ts.SyntaxKind.EnumMember:
    case ts.SyntaxKind.FunctionExpression:
    case ts.SyntaxKind.ClassExpression:
      return "other";
    case ts.SyntaxKind.Parameter:
      return ts.isParameterPropertyDeclaration(node, node.parent) ? "other" : undefined;
    default:
      return undefined;
  }
}

/** Reports whether declarations directly inside the node are as visible as the node itself. */
function isContainer(node: ts.Node): boolean {
  return (
    ts.isModuleDeclaration(node) ||
    ts.isModuleBlock(node) ||
    ts.isClassDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isVariableStatement(node) ||
    ts.isVariableDeclarationList(node) ||
    ts.isVariableDeclaration(node) ||
    ts.isObjectBindingPattern(node) ||
    ts.isArrayBindingPattern(node) ||
    ts.isBindingElement(node)
  );
}

function nameOf(node: ts.Node): { text: string; node: ts.Node } | undefined {
  if (ts.isConstructorDeclaration(node)) {
    const keyword = node.getChildren().find((child) => child.kind === ts.SyntaxKind.ConstructorKeyword);
    return { text: "constructor", node: keyword ?? node };
  }
  const name = (node as ts.NamedDeclaration).name;
  if (!name && (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node))) {
    return { text: "default", node };
  }
  if (!name || ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name)) return undefined;
  return { text: ts.isStringLiteral(name) ? name.text : name.getText(), node: name };
}

/** Of a Vue or Svelte file, returns the script blocks alone, on their own lines. */
function codeOf(file: string): string {
  const text = readFileSync(file, "utf8");
  if (!/\.(vue|svelte)$/.test(file)) return text;
  const pieces = text.split(/<script\b([^>]*)>(.*?)<\/script>/s);
  return pieces.map((piece, index) => (index % 3 === 2 ? piece : piece.replace(/[^\n]/g, ""))).join("");
}

function declarations(file: string): Declaration[] {
  const source = ts.createSourceFile(file, codeOf(file), ts.ScriptTarget.Latest, true);
  const lineAt = (position: number): number => source.getLineAndCharacterOfPosition(position).line + 1;
  const rows: Declaration[] = [];
  const visit = (node: ts.Node, scope: string, local: boolean): void => {
    const kind = kindOf(node);
    const name = kind && nameOf(node);
    if (kind && name) {
      const whole = ts.isBindingElement(node) ? ts.walkUpBindingElementsAndPatterns(node) : node;
      const isStatic = ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Static;
      rows.push({
        file,
        name: name.text,
        kind,
        line: lineAt(name.node.getStart()),
        end: lineAt(whole.getEnd()),
        scope: isStatic ? `${scope} static` : scope,
        optional: local || kind === "other" || ts.isComputedPropertyName(name.node),
      });
    }
    const inner = name ? `${scope}.${name.text}` : scope;
    node.forEachChild((child) => visit(child, inner, local || !isContainer(node)));
  };
  source.forEachChild((node) => visit(node, "", false));
  return rows;
}

const { files } = JSON.parse(readFileSync(0, "utf8")) as { files: string[] };
console.log(JSON.stringify(files.flatMap(declarations)));

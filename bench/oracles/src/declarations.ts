// Says which of TypeScript's declarations count as definitions, and which extend or implement which.
import ts from "typescript";
import { nodesIn, type Project } from "./project.js";

export type Kind = "type" | "function" | "method" | "field" | "variable";

function isFunction(node: ts.Node | undefined): boolean {
  return node !== undefined && (ts.isFunctionExpression(node) || ts.isArrowFunction(node));
}

/** Returns the class, interface, enum or alias that declares a member. */
function ownerOf(member: ts.Node): ts.Node | undefined {
  let owner = ts.isParameter(member) ? member.parent.parent : member.parent;
  if (ts.isClassLike(owner) || ts.isInterfaceDeclaration(owner) || ts.isEnumDeclaration(owner)) return owner;
  while (ts.isTypeLiteralNode(owner) || ts.isUnionTypeNode(owner) || ts.isIntersectionTypeNode(owner)) {
    owner = owner.parent;
  }
  return ts.isTypeAliasDeclaration(owner) ? owner : undefined;
}

export function isLocal(node: ts.Node): boolean {
  const start = ts.isParameter(node) ? node.parent.parent : node.parent;
  return ts.findAncestor(start, (outer) => ts.isFunctionLike(outer) || ts.isBlock(outer)) !== undefined;
}

/** Returns undefined for what is no definition: a parameter, a local value, or the data of a literal. */
export function kindOf(node: ts.Node): Kind | undefined {
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return "type";
  if (ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return "type";
  if (ts.isFunctionDeclaration(node)) return "function";
  if (ts.isMethodDeclaration(node)) return "method";
  if (ts.isPropertyAssignment(node)) return isFunction(node.initializer) ? "method" : undefined;
  if (ts.isVariableDeclaration(node)) {
    if (isFunction(node.initializer)) return "function";
    const isImport = node.initializer?.getText().startsWith("require(");
    return isLocal(node) || isImport || !ts.isVariableStatement(node.parent.parent) ? undefined : "variable";
  }
  if (ts.isBindingElement(node)) {
    const whole = ts.walkUpBindingElementsAndPatterns(node);
    return kindOf(whole) === "variable" ? "variable" : undefined;
  }
  if (ts.isPropertyAccessExpression(node)) {
    const { parent } = node;
    const isScript = node.flags & ts.NodeFlags.JavaScriptFile;
    if (!isScript || !ts.isBinaryExpression(parent) || parent.left !== node) return undefined;
    return isFunction(parent.right) ? "method" : undefined;
  }
  if (ts.isParameter(node)) return ts.isParameterPropertyDeclaration(node, node.parent) ? "field" : undefined;
  if (ts.isMethodSignature(node)) return ownerOf(node) && "method";
  if (ts.isPropertyDeclaration(node)) return isFunction(node.initializer) ? "method" : "field";
  if (ts.isPropertySignature(node) || ts.isEnumMember(node) || ts.isAccessor(node))
    return ownerOf(node) && "field";
  return undefined;
}

export function nameOf(node: ts.Node): ts.MemberName | undefined {
  const { name } = node as ts.NamedDeclaration;
  return name && ts.isMemberName(name) ? name : undefined;
}

function isStatic(node: ts.Node): boolean {
  return (ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Static) !== 0;
}

/** Maps each type or member to those that extend, implement or override it, at any depth. */
export function implementations(project: Project): Map<ts.Node, Set<ts.Node>> {
  const { checker } = project;
  const found = new Map<ts.Node, Set<ts.Node>>();
  const add = (base: ts.Node, node: ts.Node): void => {
    if (base !== node && project.sources.has(base.getSourceFile())) {
      found.set(base, (found.get(base) ?? new Set<ts.Node>()).add(node));
    }
  };
  const ancestors = (types: ts.Node[]): Set<ts.Node> => {
    const all = new Set(types);
    for (const type of all) {
      const clauses = (ts.isClassLike(type) || ts.isInterfaceDeclaration(type)) && type.heritageClauses;
      for (const base of (clauses || []).flatMap((clause) => clause.types)) {
        for (const declaration of project.declarationsOf(base.expression)) all.add(declaration);
      }
    }
    return all;
  };
  const override = (member: ts.Node, types: Set<ts.Node>): void => {
    const name = nameOf(member)?.text;
    if (!name) return;
    for (const type of types) {
      const symbol = kindOf(type) === "type" ? checker.getTypeAtLocation(type).getProperty(name) : undefined;
      for (const base of symbol?.declarations ?? []) {
        if (ownerOf(base) !== ownerOf(member) && !isStatic(member)) add(base, member);
      }
    }
  };
  for (const node of [...project.sources].flatMap(nodesIn)) {
    if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
      const bases = ancestors([node]);
      for (const base of bases) add(base, node);
      bases.delete(node);
      const members = [...node.members].flatMap((m): ts.Node[] =>
        ts.isConstructorDeclaration(m) ? [...m.parameters] : [m],
      );
      for (const member of members.filter(kindOf)) override(member, bases);
    } else if (ts.isObjectLiteralExpression(node)) {
      for (const member of node.properties.filter(kindOf)) {
        const expected = checker.getContextualType(node);
        for (const choice of expected?.isUnion() ? expected.types : [expected]) {
          const bases = choice?.getProperty(nameOf(member)?.text ?? "")?.declarations ?? [];
          for (const base of bases) add(base, member);
          override(member, ancestors(bases.flatMap((base) => ownerOf(base) ?? [])));
        }
      }
    }
  }
  return found;
}

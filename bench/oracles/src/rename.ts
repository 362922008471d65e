// Says what TypeScript's language service edits in a rename.
// The commands and their JSON lines are those of ../../accuracy/oracle_rename.go.
import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { implementations, isLocal, type Kind, kindOf, nameOf } from "./declarations.js";
import { nodesIn, Project, type Site } from "./project.js";

interface Candidate {
  name: string;
  path: string;
  line: number;
  kind: Kind;
  family: boolean;
}

const [verb, checkout = ".", root = "."] = process.argv.slice(2);
const project = new Project(path.resolve(checkout), path.resolve(checkout, root));
const implemented = implementations(project);
const implementing = new Set([...implemented.values()].flatMap((nodes) => [...nodes]));
const nodes = [...project.sources].flatMap(nodesIn);

/** The names and strings of the code, by file and offset. Those in comments are not among them. */
const words = new Map<string, ts.Node>();
for (const node of nodes) {
  const isString = ts.isStringLiteralLike(node);
  if (isString || ts.isMemberName(node)) {
    words.set(`${node.getSourceFile().fileName}:${node.getStart() + (isString ? 1 : 0)}`, node);
  }
}
const wordAt = (span: ts.DocumentSpan): ts.Node | undefined =>
  words.get(`${span.fileName}:${span.textSpan.start}`);

function candidateOf(node: ts.Node): Candidate | undefined {
  const kind = kindOf(node);
  const name = kind && nameOf(node);
  if (!kind || !name || isLocal(node) || !node.getSourceFile().fileName.startsWith(`${project.root}/`))
    return;
  const [file, line] = project.siteOf(name);
  return { name: name.text, path: file, line, kind, family: implemented.has(node) || implementing.has(node) };
}

/** An editor stops at `export { name }` by writing `renamed as name`. This goes on to the importers. */
function renamedWith(name: ts.Node): Set<ts.Node> {
  const renamed = new Set<ts.Node>();
  const starts = new Set([name]);
  for (const start of starts) {
    const preferences = { providePrefixAndSuffixTextForRename: true };
    const { fileName } = start.getSourceFile();
    const locations = project.service.findRenameLocations(
      fileName,
      start.getStart(),
      false,
      false,
      preferences,
    );
    for (const word of (locations ?? []).flatMap((location) => wordAt(location) ?? [])) {
      renamed.add(word);
      if (ts.isExportSpecifier(word.parent) && !word.parent.propertyName) starts.add(word);
    }
  }
  return renamed;
}

/** The names in the code that mean each declaration, whatever an import calls it. Members are left out. */
let meanings: Map<ts.Node, ts.Node[]> | undefined;
function namesOf(declaration: ts.Node): ts.Node[] {
  if (!meanings) {
    meanings = new Map();
    const isMember = (node: ts.Node): boolean =>
      ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    for (const name of nodes.filter((node) => ts.isIdentifier(node) && !isMember(node))) {
      for (const meant of project.declarationsOf(name)) {
        if (!meanings.has(meant)) meanings.set(meant, []);
        meanings.get(meant)?.push(name);
      }
    }
  }
  return meanings.get(declaration) ?? [];
}

/** Returns the uses through an alias, and the namesakes on values that the compiler knows nothing of. */
function unjudged(declaration: ts.Node, name: ts.MemberName): ts.Node[] {
  const references = project.service.getReferencesAtPosition(name.getSourceFile().fileName, name.getStart());
  const untyped = nodes.filter(
    (node) => ts.isMemberName(node) && node.text === name.text && project.declarationsOf(node).length === 0,
  );
  return [
    ...(references ?? []).flatMap((reference) => wordAt(reference) ?? []),
    ...namesOf(declaration),
    ...untyped,
  ];
}

function calledName(node: ts.Node): ts.Node | undefined {
  let callee: ts.Node | undefined;
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) callee = node.expression;
  if (ts.isTaggedTemplateExpression(node)) callee = node.tag;
  if (ts.isJsxOpeningLikeElement(node)) callee = node.tagName;
  while (callee && ts.isNonNullExpression(callee)) callee = callee.expression;
  return callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee;
}

/** Returns the lines that declare what a call runs, if that is a definition of the project. */
function calleeOf(call: ts.Node): Site[] {
  const name = calledName(call);
  if (!name || !ts.isMemberName(name)) return [];
  const isOwn = (node: ts.Node): boolean => project.sources.has(node.getSourceFile());
  const declarations = project.declarationsOf(name).filter((node) => isOwn(node) && kindOf(node));
  const signature = ts.isNewExpression(call) && project.checker.getResolvedSignature(call)?.declaration;
  if (signature && ts.isConstructorDeclaration(signature) && isOwn(signature)) {
    return signature.parent.members.filter(ts.isConstructorDeclaration).map((node) => project.siteOf(node));
  }
  return declarations.map((node) => project.siteOf(nameOf(node) ?? node));
}

function truthOf(node: ts.Node, name: ts.MemberName): object | undefined {
  const renamed = renamedWith(name);
  if (renamed.size === 0) return undefined;
  const sites = (some: Iterable<ts.Node>): Site[] => [...some].map((word) => project.siteOf(word));
  const body = ts.isPropertyAccessExpression(node) ? node.parent : node;
  const callees = nodesIn(body)
    .map(calleeOf)
    .filter((group) => group.length > 0);
  return {
    rename: sites(renamed),
    aliased: sites(unjudged(node, name)),
    implementations: sites([...(implemented.get(node) ?? [])].map((sub) => nameOf(sub) ?? sub)),
    callees: callees.map((group) => group[0]),
    callee_aliases: callees.filter((group) => group.length > 1),
  };
}

if (verb === "candidates") {
  for (const source of project.sources) console.log(JSON.stringify({ file: project.pathOf(source) }));
  for (const candidate of nodes.flatMap((node) => candidateOf(node) ?? []))
    console.log(JSON.stringify(candidate));
} else if (verb === "truth") {
  const sample = new Set(readFileSync(0, "utf8").split("\n"));
  for (const node of nodes) {
    const candidate = candidateOf(node);
    const name = nameOf(node);
    const truth = name && sample.delete(JSON.stringify(candidate)) && truthOf(node, name);
    if (truth) console.log(JSON.stringify({ ...candidate, ...truth }));
  }
} else {
  throw new Error("usage: rename.js candidates|truth CHECKOUT ROOT");
}

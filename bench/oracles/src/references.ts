// Finds the uses of TypeScript definitions with the compiler's checker.
// Reads a `question` of ../../oracle.go on stdin and prints its `bindings`.
import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

interface Question {
  root: string;
  files: string[];
  targets: { file: string; name: string; lines: number[] }[];
}

interface Site {
  file: string;
  line: number;
}

function compilerOptions(root: string): ts.CompilerOptions {
  const config = ts.findConfigFile(path.resolve(root), ts.sys.fileExists);
  const host: ts.ParseConfigFileHost = {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (diagnostic) => {
      throw new Error(ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"));
    },
  };
  const parsed = config && ts.getParsedCommandLineOfConfigFile(config, undefined, host);
  if (!parsed) throw new Error(`no tsconfig.json in or above ${root}`);
  return parsed.options;
}

const { root, files, targets } = JSON.parse(readFileSync(0, "utf8")) as Question;
const relative = (source: ts.SourceFile): string => path.relative(".", source.fileName).replaceAll("\\", "/");
const rootFiles = files.filter((file) => root === "." || file.startsWith(`${root}/`));
const program = ts.createProgram(
  rootFiles.map((file) => path.resolve(file)),
  compilerOptions(root),
);
const checker = program.getTypeChecker();
const sources = program.getSourceFiles().filter((source) => files.includes(relative(source)));

function siteOf(node: ts.Node): Site {
  const source = node.getSourceFile();
  return { file: relative(source), line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
}

/** In `{ a }` the one identifier both declares something and uses something else. */
function usedSymbol(name: ts.MemberName): ts.Symbol | undefined {
  const { parent } = name;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === name) {
    return checker.getShorthandAssignmentValueSymbol(parent);
  }
  const destructures = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent);
  if (destructures && parent.name === name && !parent.propertyName && !parent.dotDotDotToken) {
    return checker.getTypeAtLocation(parent.parent).getProperty(name.text);
  }
  return checker.getSymbolAtLocation(name);
}

function declarationsOf(name: ts.MemberName): ts.Declaration[] {
  const symbol = usedSymbol(name);
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

const declared = new Map<string, number>();
// The targets that an identifier so spelt may mean.
const meanings = new Map<string, Set<number>>();
const mayMean = (name: string, index: number): void => {
  meanings.set(name, (meanings.get(name) ?? new Set<number>()).add(index));
};
for (const [index, { file, name, lines }] of targets.entries()) {
  mayMean(name, index);
  for (const line of lines) declared.set(`${file}:${line}:${name}`, index);
}

function targetsAmong(declarations: ts.Declaration[]): Set<number> {
  const indexes = declarations.flatMap((declaration) => {
    const name = ts.getNameOfDeclaration(declaration);
    // A parameter can share a definition's name and line.
    if (!name || ts.isParameter(declaration)) return [];
    const { file, line } = siteOf(name);
    return declared.get(`${file}:${line}:${name.getText()}`) ?? [];
  });
  return new Set(indexes);
}

const identifiers: ts.MemberName[] = [];
function collect(node: ts.Node): void {
  if (ts.isMemberName(node)) identifiers.push(node);
  node.forEachChild(collect);
}
sources.forEach(collect);

const aliasing = [ts.isImportOrExportSpecifier, ts.isImportClause, ts.isImportEqualsDeclaration];
for (const name of identifiers.filter(({ parent }) => aliasing.some((is) => is(parent)))) {
  for (const index of targetsAmong(declarationsOf(name))) mayMean(name.text, index);
}

const uses = targets.map((): Site[] => []);
const unknown = targets.map((): Site[] => []);
for (const name of identifiers.filter(({ text }) => meanings.has(text))) {
  const declarations = declarationsOf(name);
  if (declarations.length === 0) {
    for (const index of meanings.get(name.text) ?? []) unknown[index]?.push(siteOf(name));
  } else if (!declarations.some((declaration) => ts.getNameOfDeclaration(declaration) === name)) {
    for (const index of targetsAmong(declarations)) uses[index]?.push(siteOf(name));
  }
}
console.log(JSON.stringify({ files: sources.map(relative), uses, unknown }));

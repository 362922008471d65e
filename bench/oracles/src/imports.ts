// Ties the imports of TypeScript files to files with the compiler's resolver.
// Reads a `question` of ../../oracle.go on stdin and prints its `importGraph`.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

interface Manifest {
  name?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

interface Import {
  file: string;
  line: number;
  specifier: string;
  targets: string[];
  unbuilt: boolean;
}

const top = process.cwd();
const inCheckout = (file: string): boolean => file.startsWith(`${top}/`);
const readManifest = (file: string): Manifest => JSON.parse(readFileSync(file, "utf8")) as Manifest;

/** Lists the package.json of the root and of each member that pnpm-workspace.yaml names. */
function workspaceManifests(): string[] {
  const list =
    /^packages:\s*\n((?:\s+-.*\n?)+)/m.exec(ts.sys.readFile("pnpm-workspace.yaml") ?? "")?.[1] ?? "";
  const folders = [...list.matchAll(/-\s+["']?([^"'\s]+)/g)].map((match) => match[1]);
  const patterns = [".", ...folders].map((folder) => `${folder}/package.json`);
  return ts.sys.readDirectory(top, [".json"], ["**/node_modules"], patterns);
}

/** Maps each link that an install would make in a node_modules to the folder it would point at. */
function workspaceLinks(): Map<string, string> {
  const members = workspaceManifests().map((file) => ({ ...readManifest(file), folder: path.dirname(file) }));
  const links = new Map<string, string>();
  for (const member of members) {
    const { peerDependencies, optionalDependencies, devDependencies, dependencies } = member;
    const wanted = { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
    for (const [name, range] of Object.entries(wanted)) {
      const local = /^(?:file|link):(.*)/.exec(range)?.[1];
      const folder = local
        ? path.resolve(member.folder, local)
        : members.find((m) => m.name === name)?.folder;
      if (folder && !range.startsWith("npm:")) links.set(`${member.folder}/node_modules/${name}`, folder);
    }
  }
  return links;
}

const links = workspaceLinks();
const linkParents = new Set(
  [...links.keys()].flatMap((link) => [path.dirname(link), link.replace(/\/@.*/, "")]),
);

function follow(file: string): string {
  const [, link = "", rest = ""] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)(.*)$/.exec(file) ?? [];
  return links.has(link) ? links.get(link) + rest : file;
}

// Set when the compiler looks into a dist folder that has not been built.
let soughtBuild = false;
function visit(file: string): string {
  const real = follow(file);
  const dist = /^.*\/dist(?=\/|$)/.exec(real)?.[0];
  soughtBuild ||= dist !== undefined && inCheckout(dist) && !existsSync(dist);
  return real;
}

const host: ts.ModuleResolutionHost = {
  fileExists: (file) => ts.sys.fileExists(visit(file)),
  directoryExists: (folder) => linkParents.has(folder) || ts.sys.directoryExists(visit(folder)),
  readFile: (file) => ts.sys.readFile(follow(file)),
  realpath: follow,
  getCurrentDirectory: () => top,
};

const configHost: ts.ParseConfigFileHost = {
  ...ts.sys,
  readDirectory: () => [],
  onUnRecoverableConfigFileDiagnostic: (diagnostic) => {
    throw new Error(ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"));
  },
};
const configs = new Map<string, ts.CompilerOptions | undefined>();

function compilerOptions(file: string): ts.CompilerOptions {
  const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists) ?? "";
  if (inCheckout(config) && !configs.has(config)) {
    configs.set(config, ts.getParsedCommandLineOfConfigFile(config, undefined, configHost)?.options);
  }
  const options = configs.get(config);
  const defaults = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const chosen = options?.module !== undefined || options?.moduleResolution !== undefined;
  return { ...(chosen ? {} : defaults), ...options, allowJs: true, resolveJsonModule: true };
}

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  const loads = ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText());
  return loads ? node.arguments[0] : undefined;
}

function importsOf(file: string): Import[] {
  const full = path.resolve(file);
  const options = compilerOptions(full);
  const impliedNodeFormat = ts.getImpliedNodeFormatForFile(full, undefined, host, options);
  const format = { languageVersion: ts.ScriptTarget.Latest, impliedNodeFormat };
  const source = ts.createSourceFile(full, readFileSync(full, "utf8"), format, true);
  const found: Import[] = [];
  const add = (position: number, specifier: string, target: string | undefined): void => {
    const line = source.getLineAndCharacterOfPosition(position).line + 1;
    const targets = target && inCheckout(target) ? [path.relative(top, target)] : [];
    found.push({ file, line, specifier, targets, unbuilt: soughtBuild && !target });
    soughtBuild = false;
  };
  const walk = (node: ts.Node): void => {
    const name = specifierOf(node);
    if (name && ts.isStringLiteralLike(name)) {
      const mode = ts.getModeForUsageLocation(source, name, options);
      const { resolvedModule } = ts.resolveModuleName(
        name.text,
        full,
        options,
        host,
        undefined,
        undefined,
        mode,
      );
      add(name.getStart(), name.text, resolvedModule?.resolvedFileName);
    }
    node.forEachChild(walk);
  };
  soughtBuild = false;
  for (const { fileName, pos } of source.referencedFiles) {
    const target = ts.resolveTripleslashReference(fileName, full);
    add(pos, fileName, host.fileExists(target) ? target : undefined);
  }
  for (const { fileName, pos } of source.typeReferenceDirectives) {
    const answer = ts.resolveTypeReferenceDirective(fileName, full, options, host);
    add(pos, fileName, answer.resolvedTypeReferenceDirective?.resolvedFileName);
  }
  walk(source);
  return found;
}

const { files } = JSON.parse(readFileSync(0, "utf8")) as { files: string[] };
console.log(JSON.stringify({ files, imports: files.flatMap(importsOf) }));

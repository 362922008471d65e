// Opens a folder of a checkout in TypeScript's language service.
import path from "node:path";
import ts from "typescript";

/** A path from the top of the checkout, and a line from 1. */
export type Site = [string, number];

const scriptExtensions = [".js", ".jsx", ".mjs", ".cjs"];
const typedExtensions = [".ts", ".tsx", ".mts", ".cts"];

/** Returns the options of the nearest tsconfig.json inside the checkout, or those of an editor without one. */
function compilerOptions(checkout: string, root: string): ts.CompilerOptions {
  const config = ts.findConfigFile(root, (file) => file.startsWith(checkout) && ts.sys.fileExists(file));
  const host: ts.ParseConfigFileHost = {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (diagnostic) => {
      throw new Error(ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"));
    },
  };
  const defaults = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.Preserve,
  };
  const parsed = config ? ts.getParsedCommandLineOfConfigFile(config, undefined, host) : undefined;
  return { ...(parsed?.options ?? defaults), allowJs: true, types: [] };
}

function isDynamicImport(value: ts.Expression | undefined): boolean {
  const call = value && ts.isAwaitExpression(value) ? value.expression : value;
  return (
    call !== undefined && ts.isCallExpression(call) && call.expression.kind === ts.SyntaxKind.ImportKeyword
  );
}

export class Project {
  readonly service: ts.LanguageService;
  readonly checker: ts.TypeChecker;
  /** The files under the root, and those of the checkout that they import. */
  readonly sources: Set<ts.SourceFile>;
  readonly program: ts.Program;

  constructor(
    private readonly checkout: string,
    readonly root: string,
  ) {
    const files = ts.sys.readDirectory(root, [...typedExtensions, ...scriptExtensions], ["**/node_modules"]);
    const options = compilerOptions(checkout, root);
    this.service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCompilationSettings: () => options,
      getScriptFileNames: () => files,
      getScriptVersion: () => "1",
      getScriptSnapshot: (file) => {
        const text = ts.sys.readFile(file);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getDefaultLibFileName: ts.getDefaultLibFilePath,
    });
    const program = this.service.getProgram();
    if (!program) throw new Error(`cannot compile ${root}`);
    this.program = program;
    this.checker = program.getTypeChecker();
    const isOwn = ({ fileName }: ts.SourceFile): boolean =>
      fileName.startsWith(`${checkout}/`) &&
      !fileName.includes("/node_modules/") &&
      !fileName.endsWith(".json");
    this.sources = new Set(program.getSourceFiles().filter(isOwn));
  }

  pathOf(source: ts.SourceFile): string {
    return path.relative(this.checkout, source.fileName);
  }

  siteAt(source: ts.SourceFile, position: number): Site {
    return [this.pathOf(source), source.getLineAndCharacterOfPosition(position).line + 1];
  }

  siteOf(node: ts.Node): Site {
    return this.siteAt(node.getSourceFile(), node.getStart());
  }

  /** Returns the declarations that a name means, past any imports, `const { a } = await import()` included. */
  declarationsOf(name: ts.Node): ts.Declaration[] {
    let symbol = this.checker.getSymbolAtLocation(name);
    const element = symbol?.valueDeclaration;
    if (element && ts.isBindingElement(element) && isDynamicImport(element.parent.parent.initializer)) {
      const key = element.propertyName ?? element.name;
      symbol = this.checker.getTypeAtLocation(element.parent).getProperty(key.getText());
    }
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = this.checker.getAliasedSymbol(symbol);
    return symbol?.declarations ?? [];
  }
}

/** Returns a node and all the code inside it. */
export function nodesIn(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    nodes.push(node);
    node.forEachChild(visit);
  };
  visit(root);
  return nodes;
}

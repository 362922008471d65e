package accuracy

// A language says which files hold it and which oracles judge them.
type language struct {
	// name is spelt as in repos.json.
	name string
	// extensions start with the one that shows a checkout to hold this language.
	extensions  []string
	definitions oracle[[]declaration]
	// exact says that a compiler's parser is the oracle, so that an outline is judged on precision
	// and last lines too.
	exact bool
	// imports is set where a compiler or its like ties imports to files.
	imports *oracle[importGraph]
	// clauses says that one symbol spans several of the oracle's declarations.
	clauses bool
}

var (
	pythonAST          = pythonOracle[[]declaration]("ast", "python_definitions.py")
	typeScriptParser   = nodeOracle[[]declaration]("TypeScript parser", "definitions.js")
	importlib          = pythonOracle[importGraph]("ast, importlib", "python_imports.py")
	typeScriptResolver = nodeOracle[importGraph]("TypeScript resolver", "imports.js")
	treeSitter         = pythonOracle[[]declaration]("tree-sitter", "grammar_definitions.py")
)

// languages has a second entry, with tree-sitter, where Ctags tags much that is no definition.
var languages = []language{
	{name: "go", extensions: []string{".go"}, definitions: goParser, exact: true, imports: &goList},
	{name: "python", extensions: []string{".py"}, definitions: pythonAST, exact: true, imports: &importlib},
	{name: "typescript", extensions: []string{".ts", ".tsx", ".mts", ".cts"}, definitions: typeScriptParser, exact: true, imports: &typeScriptResolver},

	{name: "bash", extensions: []string{".sh", ".bash"}, definitions: ctags("Sh", "function")},
	{name: "c", extensions: []string{".c", ".h"}, definitions: ctags("C", "function", "struct", "union", "enum", "typedef")},
	{name: "cpp", extensions: []string{".cpp", ".cc", ".hpp", ".h"}, definitions: ctags("C++", "function", "class", "struct", "union", "enum", "typedef")},
	{name: "csharp", extensions: []string{".cs"}, definitions: ctags("C#", "method", "class", "struct", "interface", "enum", "typedef")},
	{name: "dart", extensions: []string{".dart"}, definitions: treeSitter},
	{name: "elixir", extensions: []string{".ex", ".exs"}, definitions: ctags("Elixir", "function", "macro", "guard", "delegate", "module", "protocol", "type"), clauses: true},
	{name: "haskell", extensions: []string{".hs"}, definitions: ctags("Haskell", "function", "type"), clauses: true},
	{name: "haskell", extensions: []string{".hs"}, definitions: treeSitter, clauses: true},
	{name: "java", extensions: []string{".java"}, definitions: ctags("Java", "method", "class", "interface", "enum", "annotation")},
	{name: "javascript", extensions: []string{".js", ".jsx", ".mjs", ".cjs"}, definitions: ctags("JavaScript", "function", "generator", "method", "getter", "setter", "class")},
	{name: "kotlin", extensions: []string{".kt", ".kts"}, definitions: ctags("Kotlin", "method", "class", "interface", "object", "typealias")},
	{name: "kotlin", extensions: []string{".kt", ".kts"}, definitions: treeSitter},
	{name: "lua", extensions: []string{".lua"}, definitions: ctags("Lua", "function")},
	{name: "lua", extensions: []string{".lua"}, definitions: treeSitter},
	{name: "objective-c", extensions: []string{".m", ".h"}, definitions: ctags("ObjectiveC", "function", "method", "class", "interface", "implementation", "protocol", "struct", "enum", "typedef")},
	{name: "objective-c", extensions: []string{".m", ".h"}, definitions: treeSitter},
	{name: "php", extensions: []string{".php"}, definitions: ctags("PHP", "function", "class", "interface", "trait")},
	{name: "powershell", extensions: []string{".ps1", ".psm1"}, definitions: ctags("PowerShell", "function")},
	{name: "protobuf", extensions: []string{".proto"}, definitions: ctags("Protobuf", "message", "enum", "service", "rpc")},
	{name: "ruby", extensions: []string{".rb"}, definitions: ctags("Ruby", "method", "singletonMethod", "class", "module")},
	{name: "rust", extensions: []string{".rs"}, definitions: ctags("Rust", "function", "method", "struct", "enum", "interface", "typedef")},
	{name: "scala", extensions: []string{".scala"}, definitions: treeSitter},
	{name: "sql", extensions: []string{".sql"}, definitions: ctags("SQL", "function", "procedure", "trigger", "table", "view")},
	{name: "svelte", extensions: []string{".svelte"}, definitions: typeScriptParser},
	{name: "swift", extensions: []string{".swift"}, definitions: treeSitter},
	{name: "terraform", extensions: []string{".tf"}, definitions: treeSitter},
	{name: "vue", extensions: []string{".vue"}, definitions: typeScriptParser},
	{name: "zig", extensions: []string{".zig"}, definitions: treeSitter},
}

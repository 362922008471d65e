package main

// A language says which files hold it and which oracles judge them.
type language struct {
	// name is spelt as in repos.json.
	name        string
	extensions  []string
	definitions oracle[[]declaration]
	// references is set for the languages that have a compiler or its like as their oracle.
	references *oracle[bindings]
}

var (
	jedi              = pythonOracle[bindings]("jedi", "python_references.py")
	typeScriptChecker = nodeOracle[bindings]("TypeScript checker", "references.js")
)

var languages = []language{
	{"go", []string{".go"}, goParser, &goTypes},
	{"python", []string{".py"}, pythonOracle[[]declaration]("ast", "python_definitions.py"), &jedi},
	{"typescript", []string{".ts", ".tsx", ".mts", ".cts"}, nodeOracle[[]declaration]("TypeScript parser", "definitions.js"), &typeScriptChecker},
}

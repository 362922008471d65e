package harness

// A SymbolRow is a row of find_definition or find_references.
type SymbolRow struct {
	File       string `json:"document_path"`
	Line       int    `json:"line_number"`
	Confidence string
}

// A Dependency is a row of get_dependencies.
type Dependency struct {
	File     string
	Imports  []string
	Line     int
	Implicit bool
}

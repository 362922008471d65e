package search

// A Feature is one signal of how well a chunk answers a query. Most lie between 0 and 1.
type Feature int

// The features. docs/ranking.md says what each measures.
const (
	chunkText Feature = iota
	fileText
	fileBestChunks
	nameShare
	firstWordInName
	fileNameShare
	queryInFileName
	queryInFolder
	queryInFileComment
	proximity
	definesIdentifier
	exactDefinition
	exactType
	exactFileName
	isFunction
	sideFile
	notCode
	depth
	featureCount
)

// weights has each feature's name and its worth. A score is the weighted sum.
var weights = [featureCount]struct {
	name  string
	value float64
}{
	chunkText:          {"chunk_text", 3.9},
	fileText:           {"file_text", 0.8},
	fileBestChunks:     {"file_best_chunks", 1.1},
	nameShare:          {"name_share", 2.0},
	firstWordInName:    {"first_word_in_name", 0.7},
	fileNameShare:      {"file_name_share", 1.6},
	queryInFileName:    {"query_in_file_name", 1.9},
	queryInFolder:      {"query_in_folder", 2.7},
	queryInFileComment: {"query_in_file_comment", 1.5},
	proximity:          {"proximity", 1.4},
	definesIdentifier:  {"defines_identifier", 1.0},
	exactDefinition:    {"exact_definition", 6.0},
	exactType:          {"exact_type", 3.1},
	exactFileName:      {"exact_file_name", 0.8},
	isFunction:         {"is_function", 1.6},
	sideFile:           {"side_file", -3.0},
	notCode:            {"not_code", -1.0},
	depth:              {"depth", -0.24},
}

const (
	// BM25's saturation and length normalisation.
	k1 = 1.2
	b  = 0.6

	// An occurrence counts as unit, and these are added for one in a name or a signature.
	unit           = 4
	nameExtra      = 4
	signatureExtra = 2
	// looseShare is the worth of a related spelling, such as a prefix or two words joined.
	looseShare = 0.5

	// sameFile is taken off for each earlier result from the same file. After sameFileRanks
	// results, new files come first.
	sameFile      = 1.5
	sameFileRanks = 3

	// temperature turns a gap in score into a ratio, such that 0.6 is a good cutoff.
	temperature = 2.4
)

// Features holds the value of every feature for one chunk.
type Features [featureCount]float32

func (f *Features) score() float64 {
	sum := 0.0
	for i, value := range f {
		sum += weights[i].value * float64(value)
	}
	return sum
}

// A Reason is one feature's part in a score.
type Reason struct {
	Feature string  `json:"feature"`
	Value   float64 `json:"value"`
	Weight  float64 `json:"weight"`
}

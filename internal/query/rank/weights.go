package rank

// A feature is one signal of how well a chunk answers a query. Most lie between 0 and 1.
type feature int

// docs/internals/ranking.md says what each measures.
const (
	chunkText feature = iota
	signature
	proximity
	phrase
	chunkSize

	meaning
	fileMeaning

	nameMatch
	nameExtras
	wholeName
	firstWordInName
	neighboursInName
	ownerName
	answersYesOrNo

	exactDefinition
	exactType
	definitionSize
	mentionedDefinition
	fileDefines

	isFunction
	isPrivate
	isDeclaration
	isContinuation

	fileText
	fileDefinitions
	fileComment
	fileName
	wholeFileName
	rareWordInFileName
	firstWordInFileName
	folderName
	fileIsKnown
	depth

	sideCode
	askedFor
	notCode

	// sameFile is not of the chunk: it counts the better results from its file.
	sameFile
	featureCount
)

// weights has each feature's name, and its worth for a topic, a behaviour and a message. A score
// is the weighted sum.
var weights = [featureCount]struct {
	name  string
	value [3]float64
}{
	chunkText: {"chunk_text", [3]float64{4, 6.5, 10}},
	signature: {"signature", [3]float64{1.4, 1.4, 0}},
	proximity: {"proximity", [3]float64{0.4, 2, 8}},
	phrase:    {"phrase", [3]float64{6, 3, 10}},
	chunkSize: {"chunk_size", [3]float64{0.8, -1.8, 3}},

	meaning:     {"meaning", [3]float64{0.8, 5.5, 1}},
	fileMeaning: {"file_meaning", [3]float64{2, 1, 0}},

	nameMatch:        {"name_match", [3]float64{2.6, 5.8, 0.5}},
	nameExtras:       {"name_extras", [3]float64{-0.6, -0.9, 0}},
	wholeName:        {"whole_name", [3]float64{4, 4, 0}},
	firstWordInName:  {"first_word_in_name", [3]float64{1.3, 0.8, 0}},
	neighboursInName: {"neighbours_in_name", [3]float64{0.4, 1, 0}},
	ownerName:        {"owner_name", [3]float64{1.4, 1, 0}},
	answersYesOrNo:   {"answers_yes_or_no", [3]float64{2.5, 4, 0}},

	exactDefinition:     {"exact_definition", [3]float64{6, 6, 0}},
	exactType:           {"exact_type", [3]float64{3, 3, 0}},
	definitionSize:      {"definition_size", [3]float64{1.6, 1.6, 0}},
	mentionedDefinition: {"mentioned_definition", [3]float64{0.5, -4, 0}},
	fileDefines:         {"file_defines", [3]float64{1.5, 0.7, 0.5}},

	isFunction:     {"is_function", [3]float64{2.4, 5.4, 0.5}},
	isPrivate:      {"is_private", [3]float64{-0.5, -2.4, 0}},
	isDeclaration:  {"is_declaration", [3]float64{-2, -2.5, 0}},
	isContinuation: {"is_continuation", [3]float64{-1, -2.7, 0}},

	fileText:            {"file_text", [3]float64{2.4, 2.8, 2}},
	fileDefinitions:     {"file_definitions", [3]float64{1.4, 0.2, 0}},
	fileComment:         {"file_comment", [3]float64{0.9, 0, 0}},
	fileName:            {"file_name", [3]float64{2.6, 0.5, 0}},
	wholeFileName:       {"whole_file_name", [3]float64{1.2, 0.6, 0}},
	rareWordInFileName:  {"rare_word_in_file_name", [3]float64{1.8, 0.2, 0}},
	firstWordInFileName: {"first_word_in_file_name", [3]float64{1.8, 0.3, 0}},
	folderName:          {"folder_name", [3]float64{2.4, 0.5, 0}},
	fileIsKnown:         {"file_is_known", [3]float64{1.5, 0.7, 0}},
	depth:               {"depth", [3]float64{-0.6, -0.1, 0}},

	sideCode: {"side_code", [3]float64{-7, -6, -4}},
	askedFor: {"asked_for", [3]float64{6, 6, 0}},
	notCode:  {"not_code", [3]float64{-4, -4, -4}},

	sameFile: {"same_file", [3]float64{-4, -0.1, -0.3}},
}

const (
	// BM25's saturation and length normalisation.
	k1 = 0.9
	b  = 0.7

	// An occurrence counts as unit, and these are added for one in a name or a signature.
	unit           = 4
	nameExtra      = 4
	signatureExtra = 3
	// A related spelling or word counts this many quarters of the word itself in text, and this
	// share of it in a name.
	looseQuarters = 2
	looseInName   = 0.7
	// The worth of two words joined into one, and of a word that says little.
	joinedWeight = 0.5
	weakWeight   = 0.15
	// A number in a message is more often a value that was filled in than a code.
	numberWeight = 0.3

	// After this many results, new files come first.
	sameFileRanks = 3
	// Results of one name whose signatures agree this far are shown as one.
	nearCopy = 0.9
	// temperature turns a gap in score into a ratio, such that 0.6 is a good cutoff.
	temperature = 13
)

// features holds the value of every feature for one chunk.
type features [featureCount]float32

// weigh picks the weights of the query's style. strength scales those of what vectors say.
func (q *Query) weigh(strength float64) {
	for f := range featureCount {
		q.weights[f] = weights[f].value[q.style]
	}
	q.weights[meaning] *= strength
	q.weights[fileMeaning] *= strength
}

func (q *Query) weight(f feature) float64 { return q.weights[f] }

func (q *Query) score(x *features) float64 {
	sum := 0.0
	for f := range featureCount {
		sum += q.weights[f] * float64(x[f])
	}
	return sum
}

// A Reason is one feature's part in a score.
type Reason struct {
	Feature string  `json:"feature"`
	Value   float64 `json:"value"`
	Weight  float64 `json:"weight"`
}

package rank

// A feature is one signal of how well a chunk answers a query. Most lie between 0 and 1.
type feature int

// docs/internals/ranking.md says what each measures.
const (
	chunkText feature = iota
	chunkCoverage
	signature
	proximity
	phrase
	chunkSize
	symbolSize

	meaning
	fileMeaning

	nameMatch
	nameExtras
	wholeName
	firstWordInName
	neighboursInName
	ownerName
	qualifiedNameMatch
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
	fileMentions
	fileDefinitions
	fileComment
	fileSize
	fileName
	wholeFileName
	rareWordInFileName
	firstWordInFileName
	folderName
	pathMatch
	fileIsKnown
	depth
	areaSize
	areaMatch

	sideCode
	auxiliaryFolder
	askedFor
	notCode

	// sameFile is not of the chunk: it counts the better results from its file.
	sameFile
	featureCount
)

var featureNames = [featureCount]string{
	chunkText:           "chunk_text",
	chunkCoverage:       "chunk_coverage",
	signature:           "signature",
	proximity:           "proximity",
	phrase:              "phrase",
	chunkSize:           "chunk_size",
	symbolSize:          "symbol_size",
	meaning:             "meaning",
	fileMeaning:         "file_meaning",
	nameMatch:           "name_match",
	nameExtras:          "name_extras",
	wholeName:           "whole_name",
	firstWordInName:     "first_word_in_name",
	neighboursInName:    "neighbours_in_name",
	ownerName:           "owner_name",
	qualifiedNameMatch:  "qualified_name_match",
	answersYesOrNo:      "answers_yes_or_no",
	exactDefinition:     "exact_definition",
	exactType:           "exact_type",
	definitionSize:      "definition_size",
	mentionedDefinition: "mentioned_definition",
	fileDefines:         "file_defines",
	isFunction:          "is_function",
	isPrivate:           "is_private",
	isDeclaration:       "is_declaration",
	isContinuation:      "is_continuation",
	fileText:            "file_text",
	fileMentions:        "file_mentions",
	fileDefinitions:     "file_definitions",
	fileComment:         "file_comment",
	fileSize:            "file_size",
	fileName:            "file_name",
	wholeFileName:       "whole_file_name",
	rareWordInFileName:  "rare_word_in_file_name",
	firstWordInFileName: "first_word_in_file_name",
	folderName:          "folder_name",
	pathMatch:           "path_match",
	fileIsKnown:         "file_is_known",
	depth:               "depth",
	areaSize:            "area_size",
	areaMatch:           "area_match",
	sideCode:            "side_code",
	auxiliaryFolder:     "auxiliary_folder",
	askedFor:            "asked_for",
	notCode:             "not_code",
	sameFile:            "same_file",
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
		q.weights[f] = weights[f][q.style]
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

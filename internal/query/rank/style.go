package rank

import (
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// A Style is the sort of thing that a query asks for. Each has its own weights.
type Style int

const (
	// A Topic, such as "session handling" or "how are routes registered", is answered by a place.
	Topic Style = iota
	// A Behaviour, such as "returns the last key", is answered by one function.
	Behaviour
	// A Message, pasted from a log or a terminal, is answered by the code that writes it.
	Message
	// StyleCount is how many styles there are.
	StyleCount
)

// Style says how the query was read.
func (q *Query) Style() Style { return q.style }

var (
	questionWords = strings.Fields("how where what which why when who does")
	logLevels     = strings.Fields("error fatal warn warning info panic")

	// request is what is said to a person before the subject, as in "could you please find".
	request = lazyregexp.New(`(?i)^(?:(?:please,?|(?:can|could|would|will|do) (?:you|we|i|someone)|(?:is|are) there|help me|` +
		`i(?: am|'m) looking for|i (?:want|need|can't|cannot)(?: to)?|(?:show|tell|point) me(?: to)?)\s+)+(?:(?:find|locate|explain|know|have)\s+)?`)
	// complaint is an opening that only a message has. "failed login counter" and "expected value" are topics.
	complaint = lazyregexp.New(`(?i)^(?:cannot|can't|can not|couldn't|could not|unable to|failed to) |` +
		`^expected .*\b(?:got|found|but|not|to)\b|^(?:unexpected|expected|failed) .*(?:['"\d:]|\b(?:at|in|of|while|with)\b)`)
	trouble = lazyregexp.New(`(?i)error|exception|warning|fatal|panic|fail|n't|` +
		`\b(?:not?|cannot|unable|invalid|illegal|bad|un(?:known|expected|supported|defined)|missing|must|too|already|denied|refused|exceeded)\b`)
	clockTime = lazyregexp.New(`\d:\d\d:\d\d`)
	// runValue is a word that differs from run to run: a path, a hash or an id, or a date, an address or a version.
	runValue = lazyregexp.New(`(?i)^\W*/|^\W*(?:0x[\da-f]+|[\da-f-]*\d[\da-f-]{6,})\W*$|^\PL*\d[.:/-]\d\PL*$`)
)

// readStyle returns the style of a query, and the part of it that says what is sought.
func readStyle(text string) (Style, string) {
	subject := text[len(request().FindString(text)):]
	switch {
	case isMessage(subject):
		return Message, withoutLogNoise(subject)
	case subject == text && describesBehaviour(strings.Fields(strings.ToLower(text))):
		return Behaviour, text
	}
	return Topic, subject
}

// isMessage reports whether text reads as a line from a log or an error, and not as a question.
func isMessage(text string) bool {
	words := strings.Fields(text)
	if len(words) < 3 || slices.Contains(questionWords, strings.ToLower(words[0])) {
		return false
	}
	if complaint().MatchString(strings.Join(words, " ")) || clockTime().MatchString(text) || slices.Contains(words, "ERROR") || slices.ContainsFunc(words, isLogField) {
		return true
	}
	// People write colons too, as in "response helpers: halt, pass and redirect".
	label := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, ":") && !strings.HasSuffix(word, "::") })
	return label >= 0 && (trouble().MatchString(text) || hasDigit(words[label]) || label == 0 && !strings.Contains(text, ","))
}

func isLogField(word string) bool {
	return strings.HasPrefix(word, "level=") || strings.HasPrefix(word, "msg=")
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

// withoutLogNoise drops what a logger or a format put around a message: levels, times, ids and paths.
func withoutLogNoise(text string) string {
	words := strings.Fields(text)
	hasFields := slices.ContainsFunc(words, isLogField)
	var kept []string
	for _, word := range words {
		word = strings.TrimPrefix(word, "msg=")
		bare := strings.Trim(word, "[]:")
		isLevel := (bare != word || bare == strings.ToUpper(bare)) && slices.Contains(logLevels, strings.ToLower(bare))
		switch {
		case clockTime().MatchString(word):
			if len(kept) <= 2 {
				kept = nil // What stands before the time is the date.
			}
		case !isLevel && !runValue().MatchString(word) && !(hasFields && strings.Contains(word, "=")):
			kept = append(kept, word)
		}
	}
	if len(kept) < 2 {
		return text
	}
	return strings.Join(kept, " ")
}

// describesBehaviour reports whether words open as a function's doc comment does: with a verb, as in
// "parses dates" and "open the file", or with an article.
func describesBehaviour(words []string) bool {
	if len(words) < 3 {
		return false
	}
	first, second := words[0], words[1]
	switch {
	case slices.Contains(questionWords, first) || slices.Contains([]string{"docs", "examples"}, first) || first == "tests" && second != "if" && second != "whether":
		return false
	case slices.Contains([]string{"a", "an", "the", "this", "will", "is", "called", "used"}, first),
		slices.Contains([]string{"a", "an", "the", "this", "if", "whether", "all", "true"}, second):
		return true
	}
	// A topic is a few nouns. A longer run of words with "the" in it is a sentence.
	if len(words) > 3 && slices.Contains(imperatives, first) || len(words) > 4 && slices.Contains(words, "the") {
		return true
	}
	// A final s alone says nothing: "redis" and "options" have one too.
	return strings.HasSuffix(first, "s") && (isThirdPerson(first) || slices.Contains(words, "a") || slices.Contains(words, "an"))
}

// isThirdPerson reports whether word is a known verb with its s, such as "parses" or "applies".
func isThirdPerson(word string) bool {
	return slices.ContainsFunc(slices.Concat(imperatives, otherVerbs), func(verb string) bool {
		return word == verb+"s" || word == verb+"es" || word == strings.TrimSuffix(verb, "y")+"ies"
	})
}

package rank

import (
	"strings"
	"sync"

	"stele-context/internal/text/terms"
)

// stopWords are left out of a question.
const stopWords = `a an the and or of to in on at by for from with as is are was were be been being it its this that these
	those how what where when which who why does do did can could should would will may must there their they them
	into we i you our your my me about via than then so such has have had used using if whether else also but
	against either each some only just`

// weakWords say little about which code is meant, yet are rare enough in code to look telling.
const weakWords = `return given provide specify underlying associated current certain particular actual corresponding
	existing necessary needed possible call function method code logic implement implementation work handle happen
	perform support allow make take attempt instance true false way thing helper utility used via without no not all any
	other within between through across over under like new back out up`

// imperatives open a description of a function, and are seldom the first word of a noun phrase.
var imperatives = strings.Fields(`get set return create construct make add remove delete check verify validate ensure determine
	convert compute calculate generate register initialize send receive read write parse serialize deserialize encode decode
	apply find load save try attempt execute invoke raise extract prepare resolve handle iterate print show`)

// otherVerbs open a description too, but only with an s: "builds" is a verb, and "build" may be a noun.
var otherVerbs = strings.Fields(`accept acquire allocate allow append attach begin build cancel clear close collect combine compare compile
	configure connect consume contain copy define describe destroy detect disable emit enable evaluate expand fetch fill flush give
	implement include indicate insert join merge move normalize obtain open perform produce provide put reject release render replace
	represent reset retrieve run specify split start stop strip take tell throw transform translate turn unwrap update wait walk wrap yield`)

// nameFillers are parts of names that a description need not mention.
var nameFillers = strings.Fields("get new try is to from for with of as on by at in and or")

// shortForms lists what programmers write for a word: the word, then its abbreviations.
const shortForms = `argument arg|attribute attr|average avg|buffer buf|calculate calc|callback cb|character char|command cmd
	|compare cmp|configuration config cfg conf|connection conn|context ctx|database db|declaration decl|definition def
	|delete del|dependency dep|destination dst dest|dictionary dict|directory dir|document doc|environment env|equal eq
	|error err|exception exc|execute exec|expression expr|extension ext|format fmt|function func fn|generate gen
	|header hdr|identifier id|image img|index idx|information info|initialize init|integer int|length len|library lib
	|manager mgr|maximum max|memory mem|message msg|minimum min|module mod|multiply mul|mutable mut|number num
	|object obj|operation op|option opt|package pkg|parameter param|pointer ptr|position pos|previous prev|process proc
	|receive recv|reference ref|regular regex regexp|repository repo|request req|response resp res|sequence seq
	|source src|standard std|statement stmt|string str|synchronize sync|temporary tmp temp|transaction tx txn
	|value val|variable var|vector vec|address addr|allocate alloc|application app|authentication auth|authorization auth
	|boolean bool|asynchronous async|certificate cert|channel chan|column col|descriptor fd|iterator iter|namespace ns`

// alike lists words that code uses for one another.
const alike = `create new build construct make|return get|number count len|get retrieve fetch obtain lookup|find search lookup locate|remove delete drop erase
	|add insert append push put|update modify change set|check validate verify ensure|start begin launch run|stop halt shutdown close terminate
	|serialize encode marshal dump|deserialize decode unmarshal parse load|save store persist write|read load
	|convert transform cast|count length len size|copy clone duplicate|clear reset|execute run invoke|send emit dispatch
	|error exception failure|raise throw|attempt try|register add|merge combine join|print display show render
	|configuration setting option|initialize setup|directory folder|wait block await|cancel abort|contain include has`

// weakTerms has the term of each weak word.
var weakTerms = sync.OnceValue(func() map[string]bool {
	weak := map[string]bool{}
	for word := range strings.FieldsSeq(weakWords) {
		weak[termOf(word)] = true
	}
	return weak
})

// relatives maps a term to the terms that may stand for it.
var relatives = sync.OnceValue(func() map[string][]string {
	related := map[string][]string{}
	for group := range strings.SplitSeq(shortForms+"|"+alike, "|") {
		var members []string
		for word := range strings.FieldsSeq(group) {
			members = append(members, termOf(word))
		}
		for _, term := range members {
			for _, other := range members {
				if other != term {
					related[term] = append(related[term], other)
				}
			}
		}
	}
	return related
})

func termOf(word string) string { return string(terms.AppendTerm(nil, []byte(word))) }

var stopList = sync.OnceValue(func() map[string]bool {
	stop := map[string]bool{}
	for word := range strings.FieldsSeq(stopWords) {
		stop[word] = true
	}
	return stop
})

// IsStopWord reports whether a word is too common in questions to rank by.
func IsStopWord(word []byte) bool { return stopList()[strings.ToLower(string(word))] }

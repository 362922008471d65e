package history

// A Repository is a source of tasks.
type Repository struct {
	// GitHub is "owner/name".
	GitHub string
	// Language is the name of its parser in Universal Ctags.
	Language string
	// Revision is the commit to walk back from.
	Revision string
}

// Repositories are of medium size and describe their fixes.
// None is in TypeScript, where Ctags can miss every method of a file.
var Repositories = []Repository{
	{"caddyserver/caddy", "Go", "0cf03d32f7d99cf160d5375e8a40fbe3d910d515"},
	{"tokio-rs/tokio", "Rust", "ea91b33ca57ff0581b38e735cc108f831bccbdaa"},
	{"jhy/jsoup", "Java", "46b620860af930eedc193a705eaf7cea5aec89a6"},
	{"curl/curl", "C", "5c61e168698a72b87437d58ed728bcdea6d5db42"},
	{"MessagePack-CSharp/MessagePack-CSharp", "C#", "135abbc98a69be3eed04d646e06655ecf9a52f1f"},
	{"rails/rails", "Ruby", "2a2db1e8d6d104ee0611efcae7eb023af65cff34"},
	{"Automattic/mongoose", "JavaScript", "3e212cec87dbf710216a3c6125121aefa60a4475"},
	{"Seldaek/monolog", "PHP", "57eb1028342134e701e77c617565d51b6e5a2a53"},
}

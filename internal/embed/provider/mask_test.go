package provider

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stele-context/internal/embed/provider/providertest"
)

const (
	capitals     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	alphanumeric = capitals + "abcdefghijklmnopqrstuvwxyz0189"
)

func randomText(r *rand.Rand, alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func TestTokensAreMaskedWhereverTheyStand(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		word := func(n int) string { return randomText(r, alphanumeric, n) }
		tokens := []string{
			"AKIA" + randomText(r, capitals, 16), "SG." + word(22) + "." + word(43), "eyJ" + word(17) + ".eyJ" + word(40) + "." + word(43),
			"hooks.slack.com/services/T" + word(8) + "/B" + word(8) + "/" + word(24), "github_pat_" + word(22) + "_" + word(59),
		}
		for prefix, n := range map[string]int{
			"AIza": 35, "ghp_": 36, "ghs_": 36, "glpat-": 20, "xoxb-": 50, "sk_live_": 24, "whsec_": 32, "sk-": 48, "sk-proj-": 150,
			"sk-ant-api03-": 95, "pa-": 43, "hf_": 34, "npm_": 36, "pypi-AgE": 60, "AGE-SECRET-KEY-1": 58,
		} {
			tokens = append(tokens, prefix+word(n))
		}
		for _, token := range tokens {
			for _, line := range []string{"@", `x = "@"`, "use @, then\r\nstop", "f('@', `@`)", "?a=@&b=1"} {
				if got, want := Mask(strings.ReplaceAll(line, "@", token)), strings.ReplaceAll(line, "@", redacted); got != want {
					t.Fatalf("%s in %q became %q", token, line, got)
				}
			}
		}
	}
}

func TestValuesAreMaskedByWhatStandsBeforeThem(t *testing.T) {
	value := "7" + randomText(rand.New(rand.NewPCG(7, 8)), alphanumeric+"+", 39)
	for _, line := range []string{
		"aws_secret_access_key = #", `"apiKey": "#",`, `token := "#"`, "DB_PASSWORD: #\r\n", "Authorization: Bearer #",
		"postgres://admin:#@db/shop", "redis://:#@cache",
		`api_key: str = "#"`, `const apiKey string = "#"`, `const API_KEY: &str = "#";`, `'api_key' => '#',`, `d["secret"] = b"#"`,
		"token = `#`", "authorization: bearer #",
	} {
		if got := Mask(strings.Replace(line, "#", value, 1)); got != strings.Replace(line, "#", redacted, 1) {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestAValueIsMaskedToItsEnd(t *testing.T) {
	value := strings.Repeat("a1", 12)
	for _, line := range []string{`token = "#.TAIL"`, `password: '#!TAIL'`, "db://me:#@TAIL@host"} {
		if got := Mask(strings.Replace(line, "#", value, 1)); strings.Contains(got, "TAIL") {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestAPrivateKeyIsMaskedWithoutItsHeader(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for _, lineEnd := range []string{"\n", "\r\n", `\n`, "\\n\" +\n\t\""} {
		lines := []string{randomText(r, alphanumeric+"+/", 64), randomText(r, alphanumeric+"+/", 70), randomText(r, alphanumeric, 22) + "=="}
		got := Mask(strings.Join(lines, lineEnd) + lineEnd + "-----END RSA PRIVATE" + " KEY-----")
		for _, line := range lines {
			if reveals(got, line) {
				t.Errorf("%q shows in %q", line, got)
			}
		}
	}
}

func TestOrdinaryCodeIsNotMasked(t *testing.T) {
	for _, text := range []string{
		`<div class="task-list-item-with-a-rather-long-class-name sk-circle">`, "token = readTheNextTokenFromTheStream()",
		`key := os.Getenv("OPENAI_API_KEY")`, "http://localhost:8080/users/@me", "npm_config_cache_folder_of_the_current_user",
		"src/main/java/org/example/shop/orders/internal/storage/OrderRepositoryFactory",
	} {
		if got := Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestRerankingMasksATokenAtTheCut(t *testing.T) {
	token := "ghp_" + strings.Repeat("Zq", 18)
	server := providertest.New(t, "cohere")
	query := strings.Repeat("a ", maxQuery/2-10) + token
	if _, err := mustReranker(t, "cohere", server.Env()).Rerank(t.Context(), query, []string{token}); err != nil {
		t.Fatal(err)
	}
	if sent := strings.Join(server.Texts(), " "); strings.Contains(sent, "Zq") || strings.Count(sent, redacted) != 2 {
		t.Errorf("sent %q", sent)
	}
}

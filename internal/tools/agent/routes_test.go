package agent_test

import (
	"testing"

	"stele-context/internal/tools/tooltest"
)

func newKiteApp(t *testing.T) *tooltest.Project {
	return inAgentMode(tooltest.New(t, map[string]string{
		"api/main.py": "from fastapi import FastAPI\nfrom api.store import save\napp = FastAPI()\n\n@app.post('/api/kites/{id}/fly')\ndef fly(id):\n    save(id)\n\n" +
			"@app.get('/api/kites/{id}')\ndef show(id): ...\n\n@app.get('/api/kites/new')\ndef form(): ...\n",
		"api/store.py":        "def save(id): ...\n",
		"tests/test_kites.py": "def test_flying(client):\n    client.post(f'{BASE}/kites/7/fly', json={})\n\ndef test_other(client):\n    client.get('https://example.com/kites/new')\n",
		"web/button.ts":       "export function onClick(id: number) {\n  return axios.post(`/kites/${id}/fly`)\n}\n\nexport const load = () => fetch('/tails?all=1')\n",
		"tails/app.js":        "const app = require('express')()\nfunction count() {}\napp.get('/tails', (req, res) => {\n  count()\n})\n",
		"page.html":           "<p>kites fly, POST api kites fly</p>\n",
	}))
}

func TestARequestIsATarget(t *testing.T) {
	p := newKiteApp(t)
	says(t, p, "code_read", `"target":"POST /api/kites/7/fly"`, "def fly(id):")
	says(t, p, "code_read", `"target":"get http://localhost:8000/api/kites/new?x=1"`, "def form():")
	says(t, p, "code_read", `"target":"GET /api/kites/:kite"`, "def show(id):")
	says(t, p, "code_read", `"target":"GET /tails"`, "4   count()")
	omits(t, says(t, p, "code_search", `"query":"POST /api/kites/{kiteId}/fly"`, "def fly(id):"), "<p>")
	says(t, p, "code_overview", ``, "Routes: 4 in all. /api 3 (main.py)")
	if _, err := p.Try("code_uses", `"target":"DELETE /api/kites/7"`); err == nil {
		t.Error("a method that no route takes has a handler")
	}
}

func TestARequestIsAUseOfItsHandler(t *testing.T) {
	p := newKiteApp(t)
	says(t, p, "code_uses", `"target":"fly"`, "web/button.ts", "over HTTP", "tests/test_kites.py", "route POST /api/kites/{id}/fly")
	omits(t, says(t, p, "code_uses", `"target":"form"`, "api/main.py"), "test_kites.py")
	says(t, p, "code_uses", `"target":"GET /tails"`, "web/button.ts")
	says(t, p, "code_trace", `"target":"onClick","to":"save"`, "in 2 calls", "fly (over HTTP, POST /api/kites/{id}/fly)")
	says(t, p, "code_trace", `"target":"load","to":"count"`, "in 2 calls")
	says(t, p, "code_trace", `"target":"GET /tails"`, "count")
	says(t, p, "code_impact", `"target":"fly"`, "onClick (over HTTP", "tests/test_kites.py")
	says(t, p, "code_impact", `"target":"count"`, "web/button.ts")
}

func TestListsOfPathsAndPublicHosts(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"app.js": "const express = require('express')\nconst app = express()\nconst r = express.Router()\nfunction book() {}\n" +
			"r.get(['/book', '/tome'], book)\napp.use(['/x', '/y'], r)\n",
		"web.js": "function own() { fetch('/x/book') }\nfunction other() { fetch('https://api.example.com/y/tome') }\n",
	})
	says(t, p, "code_uses", `"target":"book"`, "GET /x/book", "GET /x/tome", "GET /y/book", " 1 own (over HTTP", " 2? other (over HTTP")
}

package mcp

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestHandshakeAgreesOnAVersion(t *testing.T) {
	for asked, want := range map[string]string{
		"2024-11-05": "2024-11-05", "2025-03-26": "2025-03-26", "2025-06-18": "2025-06-18",
		"2025-11-25": "2025-11-25", "2026-07-28": "2025-11-25", "1.0": "2025-11-25",
	} {
		withServer(t, func(c *testClient) {
			c.request(1, "initialize", fmt.Sprintf(`"protocolVersion":%q`, asked))
			c.expect(`"protocolVersion":"`+want, `"name":"stele-context"`, `"instructions":"advice"`, `"tools":{`, "!resultType")
		})
	}
}

func TestEachEraGetsItsOwnShape(t *testing.T) {
	cacheable := []string{`"resultType":"complete"`, `"ttlMs":0`, `"cacheScope":"private"`, `/serverInfo":{"name"`}
	withServer(t, func(c *testClient) {
		c.request(1, "server/discover", modernMeta(""))
		c.expect(append(cacheable, `"supportedVersions":["2026-07-28","2025-11-25"`, `"instructions"`)...)
		c.handshake(newestLegacy, "")
		c.request(2, "tools/list", modernMeta(""))
		c.expect(append(cacheable, `"name":"code_search"`)...)
		c.request(3, "tools/list", "")
		c.expect(`"inputSchema":{"type":"object"`, `"readOnlyHint":true`, "!ttlMs", "!resultType")
		c.request(4, "tools/call", `"name":"roots",`+modernMeta(""))
		c.expect(`"content":[{"type":"text","text":"[]"}]`, `"resultType":"complete"`, "!ttlMs", "!isError")
		c.request(5, "ping", "")
		c.expect(`{"jsonrpc":"2.0","id":5,"result":{}}`)
	})
}

func TestBadInputIsExplainedAndTheServerGoesOn(t *testing.T) {
	const head = `{"jsonrpc":"2.0","id":7,"method":`
	for _, test := range []struct {
		line string
		want []string
	}{
		{`{"jsonrpc":`, []string{"-32700", "not JSON", `!"id"`}},
		{"\xff\xfe{\x00}\x00", []string{"-32700", "UTF-8"}},
		{`42`, []string{"-32600", "must be an object"}},
		{`null`, []string{"-32600"}},
		{`[]`, []string{"-32600", "2025-03-26"}},
		{`{"id":7,"method":"ping"}`, []string{"-32600", `"id":7`, "2.0"}},
		{`{"jsonrpc":"2.0","id":null,"method":"ping"}`, []string{"-32600", "string or an integer", `!"id":`}},
		{`{"jsonrpc":"2.0","id":7}`, []string{"-32600", `"id":7`, "method"}},
		{head + `5}`, []string{"-32600", `"id":7`, "must be a string"}},
		{head + `"resources/list"}`, []string{"-32601", "tools/call"}},
		{head + `"ping","params":{` + modernMeta("") + `}}`, []string{"-32601"}},
		{head + `"tools/list","params":{"cursor":"x"}}`, []string{"-32602", "one page"}},
		{head + `"tools/call"}`, []string{"-32602", "name"}},
		{head + `"tools/call","params":[]}`, []string{"-32602", "must be an object"}},
		{head + `"tools/call","params":{"name":"x","arguments":1}}`, []string{"-32602", `\"arguments\" must be an object`}},
		{head + `"tools/call","params":{"name":"fail"}}`, []string{`"isError":true`, `{\"error\":\"it broke\"}`}},
		{head + `"server/discover"}`, []string{"-32602", "protocolVersion"}},
		{head + `"subscriptions/listen","params":{` + modernMeta("") + `}}`, []string{"-32602", "notifications"}},
		{head + `"tools/list","params":{"_meta":{"` + metaPrefix + `protocolVersion":"2026-07-28"}}}`, []string{"-32602", "clientCapabilities"}},
		{head + `"tools/list","params":{"_meta":{"` + metaPrefix + `protocolVersion":"2099"}}}`, []string{"-32022", `"requested":"2099"`, `"supported":["2026-07-28"`}},
	} {
		withServer(t, func(c *testClient) {
			c.send(test.line)
			c.expect(test.want...)
			c.request(8, "ping", "")
			c.expect(`"id":8,"result"`)
		})
	}
}

func TestAnUnreadableIDIsNullInOlderVersions(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.handshake("2025-06-18", "")
		c.send("nonsense")
		c.expect(`"id":null`, "-32700")
	})
}

func TestIDsComeBackUnchanged(t *testing.T) {
	withServer(t, func(c *testClient) {
		for _, id := range []string{`0`, `-1`, `9007199254740993`, `""`, `"7"`, `"<\u0041>"`} {
			c.send(`{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}`)
			c.expect(`"id":` + id + `,`)
		}
	})
}

func TestNotificationsAndResponsesAreNeverAnswered(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.notify("unheard_of", "")
		c.notify("cancelled", `"requestId":{}`)
		c.notify("cancelled", `"requestId":99`)
		c.send(`{"jsonrpc":"2.0","method":"tools/call","params":{"name":"roots"}}`)
		c.send(`{"jsonrpc":"2.0","id":1,"result":{}}`)
		c.send(`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"?"}}`)
		c.expectNothing()
	})
}

func TestBatches(t *testing.T) {
	const ping, note = `{"jsonrpc":"2.0","id":2,"method":"ping"}`, `{"jsonrpc":"2.0","method":"notifications/x"}`
	withServer(t, func(c *testClient) {
		c.handshake(batchVersion, "")
		c.send(`[{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"roots"}},` + note + "," + ping + `,3]`)
		c.expect(`[{"jsonrpc":"2.0","id":1,"result"`, `"id":2,"result"`, `"id":null,"error"`, "!null,{")
		c.send("[" + note + "]")
		c.expectNothing()
		c.send(`[{"jsonrpc":"2.0","id":1,"method":"initialize"}]`)
		c.expect("-32600", "part of a batch")
		c.send("[]")
		c.expect("-32600", "not 0")
		c.send("[" + strings.Repeat(ping+",", maxOpenRequests) + ping + "]")
		c.expect("-32600", "not 1025")
	})
}

func TestProgressRisesAndNeedsAToken(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.request(1, "tools/call", `"name":"build","_meta":{"progressToken":"p"}`)
		for _, done := range []string{"0", "5", "9"} {
			c.expect("notifications/progress", `"progress":`+done, `"progressToken":"p"`, `"total":9`)
		}
		c.expect(`"id":1,"result"`)
		c.request(2, "tools/call", `"name":"build"`)
		c.expect(`"id":2,"result"`)
	})
}

func TestACancelledCallStopsAndGetsNoResponse(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.sleep(1, 10)
		c.sleep(2, 20)
		c.notify("cancelled", `"requestId":1`)
		c.notify("cancelled", `"requestId":"2"`)
		c.expectNothing()
		if n := c.host.running.Load(); n != 1 {
			c.Errorf("%d calls run, want 1", n)
		}
		c.expect(`"id":2,"result"`, "!isError")
	})
}

func TestCallsRunTogetherWithinBounds(t *testing.T) {
	withServer(t, func(c *testClient) {
		for id := range maxOpenRequests + 1 {
			c.sleep(id, 1)
		}
		c.expect(`"id":1024,"error"`, "already open")
		synctest.Wait()
		if n := c.host.running.Load(); n != maxRunningCalls {
			c.Errorf("%d calls run, want %d", n, maxRunningCalls)
		}
		c.request(2000, "tools/list", "")
		c.expect(`"id":2000,"result"`)
		c.expectDelay(maxOpenRequests/maxRunningCalls*time.Second, func() {
			for range maxOpenRequests {
				c.expect(`"result"`, "!isError")
			}
		})
	})
}

func TestSubscriptions(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.request(1, "subscriptions/listen", `"notifications":{"promptsListChanged":true},`+modernMeta(""))
		c.expect("subscriptions/acknowledged", `subscriptionId":1`, `"notifications":{}`)
		c.request(2, "subscriptions/listen", `"notifications":{"toolsListChanged":true},`+modernMeta(""))
		c.expect("subscriptions/acknowledged", `subscriptionId":2`, `"notifications":{"toolsListChanged":true}`)
		c.notify("cancelled", `"requestId":1`)
		c.expectNothing()
		c.stdin.Close()
		c.expectDelay(0, c.expectExit)
		c.expect(`"id":2,"result"`, `subscriptionId":2`, `"resultType":"complete"`)
		c.expect("notifications/cancelled", `"requestId":2`)
		c.expectNothing()
	})
}

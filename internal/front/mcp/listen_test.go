package mcp

import "testing"

func TestALegacyClientHearsOfAChangedListOnceBeforeItsReply(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.host.hidden.Store(1)
		c.request(1, "ping", "")
		c.expect(`"id":1`)
		c.handshake("2025-06-18", "")
		c.host.hidden.Store(2)
		c.request(2, "ping", "")
		c.expect(listChanged, "!params")
		c.expect(`"id":2`)
		c.request(3, "ping", "")
		c.expect(`"id":3`)
	})
}

func TestOnlyOpenSubscriptionsThatAskedHearOfAChangedList(t *testing.T) {
	withServer(t, func(c *testClient) {
		c.request(1, "subscriptions/listen", modernMeta("")+`,"notifications":{"toolsListChanged":true}`)
		c.expect("acknowledged")
		c.request(2, "subscriptions/listen", modernMeta("")+`,"notifications":{}`)
		c.expect("acknowledged")
		c.host.hidden.Store(1)
		c.request(3, "tools/list", modernMeta(""))
		c.expect(listChanged, `subscriptionId":1`)
		c.expect(`"id":3`)

		c.notify("cancelled", `"requestId":1`)
		c.host.hidden.Store(0)
		c.request(4, "tools/list", modernMeta(""))
		c.expect(`"id":4`)
		c.expectNothing()
	})
}

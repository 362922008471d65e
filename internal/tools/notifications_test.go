package tools

import (
	"testing"

	"stele-context/internal/memory/store"
)

func TestFileEventsAreCappedAndPushOutNoMessage(t *testing.T) {
	p := newTestProject(t, map[string]string{"a.go": "package a\n"})
	p.ask("send_message", `"content": "kept"`)
	root, err := p.host.Root("")
	if err != nil {
		t.Fatal(err)
	}
	ws, release, err := p.host.workspaces.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	c := &call{workspace: ws}
	err = c.remember(func(tx *store.Tx) error {
		old := c.newNotification(tx, "one", "message")
		old.At -= notificationSeconds + 1
		store.Messages.Put(tx, store.Key(old.ID), old)
		for range maxEvents + 10 {
			c.putEvents(tx, "one", "indexed", []string{"a.go"})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	rows := p.ask("get_notifications", `"offset": 500`).Value.(Notifications).Notifications
	if len(rows) != 1 || rows[0].Content != "kept" {
		t.Errorf("after the events come %+v, want the recent message alone", rows)
	}
}

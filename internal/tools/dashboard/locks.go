package dashboard

import (
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/locks"
)

var DashboardLocksTool = call.Declare(call.Tool{
	Name: "dashboard_locks", ReadOnly: true, OwnView: true,
	Description: "The locks that are held, the first to expire first.",
}, dashboardLocks)

// A HeldLock is a locked file and its holder.
type HeldLock struct {
	Path string `json:"path"`
	locks.Holder
}

func dashboardLocks(c *call.Call, _ *struct{}) (Capped[HeldLock], error) {
	held := []HeldLock{}
	err := c.Recall(func(tx *store.Tx) error {
		for _, l := range coord.HeldLocks(tx, store.Now()) {
			held = append(held, HeldLock{l.Path, locks.HolderOf(l.Lock)})
		}
		return nil
	})
	return Capped[HeldLock]{len(held), held}, err
}

package tools

// Root returns the folder of the project that a call is about, if its project argument is named
// and the client has no roots.
func (h *Host) Root(named string) (string, error) { return h.root(named, nil) }

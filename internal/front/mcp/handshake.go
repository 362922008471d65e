package mcp

import "slices"

func (s *session) initialize(r *request) *outgoing {
	var params struct {
		Version      string             `json:"protocolVersion"`
		Capabilities clientCapabilities `json:"capabilities"`
	}
	if err := r.decodeParams(&params); err != nil {
		return r.fail(err)
	}
	if !slices.Contains(legacyVersions, params.Version) {
		params.Version = newestLegacy
	}
	s.mu.Lock()
	s.version = params.Version
	s.mu.Unlock()
	s.roots.declare(params.Capabilities.Roots != nil)
	s.host.Prepare(params.Capabilities.Roots != nil)
	s.listeners.add(nil, s.host.Tools(), func() {}, func() { r.send(notification(listChanged, nil)) })
	return r.succeed(object{
		"protocolVersion": params.Version,
		"capabilities":    serverCapabilities(),
		"serverInfo":      serverInfo(),
		"instructions":    s.host.Instructions(),
	})
}

func (s *session) discover(r *request) *outgoing {
	s.host.Prepare(r.meta.Capabilities.Roots != nil)
	return r.succeedCacheable(object{
		"supportedVersions": allVersions,
		"capabilities":      serverCapabilities(),
		"instructions":      s.host.Instructions(),
	})
}

func serverCapabilities() object {
	return object{"tools": object{"listChanged": true}, "prompts": object{}}
}

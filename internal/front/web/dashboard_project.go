package web

import "net/http"

func (d *dashboard) projectRoutes(mux *http.ServeMux) {
	mux.HandleFunc("POST /api/call", func(w http.ResponseWriter, r *http.Request) { runCall(w, r, d.host) })
}

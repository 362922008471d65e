package extract

import "stele-context/internal/extract/routes"

const (
	// Routes marks a file that declares or mounts the routes of a web application.
	Routes Traits = 1 << 15
	// Requests marks one that makes requests as a client.
	Requests Traits = 1 << 14
)

func (e *Extractor) readRoutes(f *Facts) {
	f.Routes = e.routes.Read(f.Path, f.Language, f.Text, f.Outline.Symbols)
	for _, fact := range f.Routes {
		if fact.Kind == routes.Request {
			f.Traits |= Requests
		} else {
			f.Traits |= Routes
		}
	}
}

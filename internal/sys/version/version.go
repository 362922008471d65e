// Package version names the running build.
package version

// Name is the product's name, as clients and users see it.
const Name = "stele-context"

// Version is replaced at link time in release builds.
var Version = "3.0.0-dev"

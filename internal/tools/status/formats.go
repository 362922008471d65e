package status

import (
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/extract/media"
	"stele-context/internal/project"
	"stele-context/internal/tools/call"
)

var DetectModalityTool = call.Declare(call.Tool{
	Name: "detect_modality", Group: "core", Mode: call.Lite, ReadOnly: true,
	Description: "Whether a file's name makes the index treat it as code, text, pdf, image, audio or video.",
	Example:     "detect-modality docs/manual.pdf",
}, detectModality)

var SupportedFormatsTool = call.Declare(call.Tool{
	Name: "get_supported_formats", Group: "core", Mode: call.Lite, ReadOnly: true,
	Description: "The known extensions of each modality. Other text files are searchable too.",
	Example:     "get-supported-formats",
}, supportedFormats)

// plainExtensions are known to be text, though no language need claim them.
var plainExtensions = []string{".adoc", ".csv", ".log", ".rst", ".tsv", ".txt"}

// settingsExtensions count as code, like other configuration, though no language need claim them.
var settingsExtensions = []string{".cfg", ".ini"}

type detectModalityArgs struct {
	Path string `json:"path" is:"positional" help:"A file name; the file need not exist."`
}

// PathModality is the result of detect_modality.
type PathModality struct {
	Path     string `json:"path"`
	Modality string `json:"modality"`
}

func detectModality(c *call.Call, args *detectModalityArgs) (PathModality, error) {
	return PathModality{args.Path, modalityOf(c.View.Tree.Config(), args.Path)}, nil
}

func modalityOf(config project.Config, name string) string {
	switch l, ext := extract.Language(config, name, nil), strings.ToLower(path.Ext(name)); {
	case extract.IsPDF(name):
		return "pdf"
	case extract.IsMedia(name):
		return media.Kind(name)
	case l != lang.Text:
		return extract.Modality(l)
	case slices.Contains(settingsExtensions, ext):
		return "code"
	case slices.Contains(plainExtensions, ext):
		return "text"
	}
	return "unknown"
}

// SupportedFormats is the result of get_supported_formats: the extensions of each modality.
type SupportedFormats struct {
	Formats map[string][]string `json:"formats"`
}

func supportedFormats(c *call.Call, _ *struct{}) (SupportedFormats, error) {
	config := c.View.Tree.Config()
	all := slices.Concat([]string{".pdf"}, plainExtensions, settingsExtensions, slices.Collect(maps.Keys(config.Languages)))
	for _, l := range lang.All() {
		all = append(all, l.Extensions...)
	}
	for _, extensions := range media.Extensions {
		all = append(all, extensions...)
	}
	slices.Sort(all)
	formats := map[string][]string{}
	for _, ext := range slices.Compact(all) {
		if modality := modalityOf(config, "file"+ext); modality != "unknown" {
			formats[modality] = append(formats[modality], ext)
		}
	}
	return SupportedFormats{formats}, nil
}

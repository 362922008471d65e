package setup

import (
	"cmp"
	"errors"
	"slices"

	"stele-context/internal/sys/version"
	"stele-context/internal/text/jsonc"
)

// jsonFormat lists servers by name in one object.
type jsonFormat struct {
	// servers is that object's key, and kind the entry's "type" where one is needed.
	servers, kind string
	// oneList says that "command" holds the arguments too.
	oneList bool
}

func (f jsonFormat) path(keys ...string) []string {
	return append([]string{f.servers, version.Name}, keys...)
}

func (f jsonFormat) read(text string) (*entry, error) {
	doc, err := jsonc.Parse(text)
	if err != nil {
		return nil, err
	}
	found := doc.Root.Get(f.path()...)
	if found == nil {
		return nil, nil
	}
	e := &entry{disabled: found.Get("disabled").Raw() == "true" || found.Get("enabled").Raw() == "false"}
	env := cmp.Or(found.Get("env"), found.Get("environment"))
	e.envMode, e.variables = env.Get(modeVariable).String(), env.Keys()
	command, args := found.Get("command"), found.Get("args")
	if command == nil {
		return e, nil
	}
	words := []*jsonc.Value{command}
	switch {
	case f.oneList && command.IsArray():
		words = command.Items
	case args.IsArray():
		words = append(words, args.Items...)
	case args != nil:
		return nil, errors.New("the args of " + version.Name + " are not a list")
	}
	for _, word := range words {
		text, ok := word.Text()
		if !ok {
			return nil, errors.New("the command or an argument of " + version.Name + " is not a string")
		}
		e.line = append(e.line, text)
	}
	return e, nil
}

func (f jsonFormat) add(text *string, line []string) (string, error) {
	var fields jsonc.Object
	if f.kind != "" {
		fields = jsonc.Object{{Key: "type", Value: f.kind}}
	}
	if f.oneList {
		fields = append(fields, jsonc.Object{{Key: "command", Value: line}, {Key: "enabled", Value: true}}...)
	} else {
		fields = append(fields, jsonc.Object{{Key: "command", Value: line[0]}, {Key: "args", Value: line[1:]}}...)
	}
	if text == nil {
		return jsonc.Format(jsonc.Object{{Key: f.servers, Value: jsonc.Object{{Key: version.Name, Value: fields}}}}), nil
	}
	return setJSON(*text, f.path(), fields)
}

func (f jsonFormat) update(text string, old, line []string) (_ string, err error) {
	if f.oneList {
		return setJSON(text, f.path("command"), line)
	}
	if !slices.Equal(old[1:], line[1:]) {
		if text, err = setJSON(text, f.path("args"), line[1:]); err != nil {
			return "", err
		}
	}
	return setJSON(text, f.path("command"), line[0])
}

func (f jsonFormat) forward(text string, names []string) (_ string, err error) {
	for _, name := range names {
		if text, err = setJSON(text, f.path("env", name), "$"+name); err != nil {
			return "", err
		}
	}
	return text, nil
}

// turnOn sets a key of the server's entry to true, unless the user gave it a value.
func (f jsonFormat) turnOn(text, key string) (string, error) {
	doc, err := jsonc.Parse(text)
	if err != nil || doc.Root.Get(f.path(key)...) != nil {
		return text, err
	}
	return doc.Set(f.path(key), true)
}

func setJSON(text string, path []string, value any) (string, error) {
	doc, err := jsonc.Parse(text)
	if err != nil {
		return "", err
	}
	return doc.Set(path, value)
}

func (f jsonFormat) remove(text string) (*string, error) {
	doc, err := jsonc.Parse(text)
	if err != nil {
		return nil, err
	}
	text, gone := doc.Delete(f.path())
	if gone {
		return nil, nil
	}
	return &text, nil
}

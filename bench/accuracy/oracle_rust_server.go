package accuracy

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
)

// A rustAnalyzer is a running rust-analyzer, spoken to in the Language Server Protocol.
type rustAnalyzer struct {
	cmd    *exec.Cmd
	in     io.Writer
	out    *textproto.Reader
	root   string
	lastID int
	// legend names the numbers in semantic tokens.
	legend struct{ TokenTypes, TokenModifiers []string }
	// err is the first failure. After it, every request has an empty answer.
	err error
}

type object = map[string]any

type lspMessage struct {
	ID             *int
	Method         string
	Params, Result json.RawMessage
	Error          *struct {
		Code    int
		Message string
	}
}

// An lspPosition counts lines and bytes from 0.
type lspPosition struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type lspRange struct{ Start, End lspPosition }

// A place is a position in a file of the checkout.
type place struct {
	file string
	lspPosition
}

func (p place) site() site { return site{p.file, p.Line + 1} }

// startRustAnalyzer loads the workspace at root, with all its features and targets.
func startRustAnalyzer(ctx context.Context, root string) (*rustAnalyzer, error) {
	a := &rustAnalyzer{cmd: exec.CommandContext(ctx, "rust-analyzer"), root: root}
	in, inErr := a.cmd.StdinPipe()
	out, outErr := a.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, a.cmd.Start()); err != nil {
		return nil, err
	}
	a.in, a.out = in, textproto.NewReader(bufio.NewReader(out))
	var answer struct {
		Capabilities struct {
			SemanticTokensProvider struct{ Legend any }
		}
	}
	answer.Capabilities.SemanticTokensProvider.Legend = &a.legend
	a.request("initialize", object{
		"rootUri": a.uri(""),
		"capabilities": object{
			"general":      object{"positionEncodings": []string{"utf-8"}},
			"experimental": object{"serverStatusNotification": true},
		},
		"initializationOptions": object{"cargo": object{"features": "all"}, "checkOnSave": false, "cachePriming": object{"enable": false}},
	}, &answer)
	a.send(object{"method": "initialized", "params": object{}})
	if a.awaitWorkspace(); a.err != nil {
		a.stop()
	}
	return a, a.err
}

// awaitWorkspace fails on a mere warning. Without its dependencies or the standard library's source,
// rust-analyzer goes on answering, and leaves references out.
func (a *rustAnalyzer) awaitWorkspace() {
	var status struct {
		Health, Message string
		Quiescent       bool
	}
	for a.err == nil && !status.Quiescent {
		if m := a.receive(); m.Method == "experimental/serverStatus" {
			a.err = json.Unmarshal(m.Params, &status)
		}
	}
	if a.err == nil && status.Health != "ok" {
		a.err = fmt.Errorf("rust-analyzer did not load the whole workspace: %s", status.Message)
	}
}

func (a *rustAnalyzer) stop() {
	a.cmd.Process.Kill()
	a.cmd.Wait()
}

func (a *rustAnalyzer) send(m object) {
	m["jsonrpc"] = "2.0"
	if text, err := json.Marshal(m); err != nil {
		a.err = err
	} else if a.err == nil {
		_, a.err = fmt.Fprintf(a.in, "Content-Length: %d\r\n\r\n%s", len(text), text)
	}
}

func (a *rustAnalyzer) receive() (m lspMessage) {
	header, err := a.out.ReadMIMEHeader()
	length, _ := strconv.Atoi(header.Get("Content-Length"))
	text := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(a.out.R, text)
	}
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil {
		a.err = fmt.Errorf("reading from rust-analyzer: %w", err)
	}
	return m
}

func (a *rustAnalyzer) request(method string, params object, result any) {
	const contentModified = -32801
	a.lastID++
	a.send(object{"id": a.lastID, "method": method, "params": params})
	for a.err == nil {
		switch m := a.receive(); {
		case m.ID == nil || m.Method != "":
		case m.Error == nil:
			a.err = json.Unmarshal(m.Result, result)
			return
		case m.Error.Code == contentModified:
			a.send(object{"id": a.lastID, "method": method, "params": params})
		default:
			a.err = fmt.Errorf("rust-analyzer: %s %v: %s", method, params, m.Error.Message)
		}
	}
}

func (a *rustAnalyzer) uri(file string) string {
	return (&url.URL{Scheme: "file", Path: a.root + "/" + file}).String()
}

// placeOf returns a place with no file for one outside the checkout.
func (a *rustAnalyzer) placeOf(uri string, at lspPosition) place {
	if u, err := url.Parse(uri); err == nil {
		if file, ok := strings.CutPrefix(u.Path, a.root+"/"); ok {
			return place{file, at}
		}
	}
	return place{}
}

func (a *rustAnalyzer) about(p place) object {
	return object{"textDocument": object{"uri": a.uri(p.file)}, "position": p.lspPosition, "context": object{"includeDeclaration": true}}
}

// find asks for the declaration, definition, implementation or references of the name at a place.
func (a *rustAnalyzer) find(what string, p place) (found []place) {
	var locations []struct {
		URI   string
		Range lspRange
	}
	a.request("textDocument/"+what, a.about(p), &locations)
	for _, l := range locations {
		found = append(found, a.placeOf(l.URI, l.Range.Start))
	}
	return found
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

type object = map[string]any

// A client makes one MCP request at a time to a server that it started.
type client struct {
	server    *exec.Cmd
	stdin     io.WriteCloser
	responses *json.Decoder
	lastID    int
}

// connect starts the server and completes the handshake. The caller must close the result.
func connect(server *exec.Cmd) (*client, error) {
	stdin, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		return nil, err
	}
	c := &client{server: server, stdin: stdin, responses: json.NewDecoder(stdout)}
	hello := object{"protocolVersion": "2025-11-25", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}}
	if err = c.request("initialize", hello, &object{}); err == nil {
		err = c.send(object{"method": "notifications/initialized"})
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// close ends the server's input and waits for it to exit.
func (c *client) close() error {
	c.stdin.Close()
	return c.server.Wait()
}

func (c *client) send(message object) error {
	message["jsonrpc"] = "2.0"
	return json.NewEncoder(c.stdin).Encode(message)
}

func (c *client) request(method string, params object, result any) error {
	c.lastID++
	if err := c.send(object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var response struct {
			ID            int
			Result, Error json.RawMessage
		}
		if err := c.responses.Decode(&response); err != nil {
			return fmt.Errorf("%s: reading the response: %w", method, err)
		}
		if response.Error != nil {
			return fmt.Errorf("%s: %s", method, response.Error)
		}
		if response.ID == c.lastID {
			return json.Unmarshal(response.Result, result)
		}
	}
}

// call runs a tool and returns its text and the time taken. A failed tool is an error.
func (c *client) call(tool string, args object) (string, time.Duration, error) {
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	start := time.Now()
	err := c.request("tools/call", object{"name": tool, "arguments": args}, &result)
	elapsed := time.Since(start)
	var blocks []string
	for _, block := range result.Content {
		blocks = append(blocks, block.Text)
	}
	text := strings.Join(blocks, "\n")
	if result.IsError {
		err = fmt.Errorf("%s %v: %s", tool, args, text)
	}
	return text, elapsed, err
}

// callPages runs a tool that lists rows until it has given them all.
func callPages[Page any](c *client, tool string, args object) ([]Page, error) {
	var pages []Page
	for offset := 0; ; {
		args["limit"], args["offset"] = 100000, offset
		text, _, err := c.call(tool, args)
		if err != nil {
			return nil, err
		}
		var page Page
		var notice struct {
			Truncated struct {
				Next *int `json:"next_offset"`
			} `json:"_truncated"`
		}
		if err := errors.Join(json.Unmarshal([]byte(text), &page), json.Unmarshal([]byte(text), &notice)); err != nil {
			return nil, fmt.Errorf("%s: %w in %.500s", tool, err, text)
		}
		pages = append(pages, page)
		next := notice.Truncated.Next
		if next == nil {
			return pages, nil
		}
		if *next <= offset {
			return nil, fmt.Errorf("%s %v: next_offset %d does not advance", tool, args, *next)
		}
		offset = *next
	}
}

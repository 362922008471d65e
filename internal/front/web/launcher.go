package web

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

// triedPorts is how many ports a dashboard tries, from the one asked for.
const triedPorts = 20

// A Launcher runs a dashboard for each project that one is asked for. The zero value is ready.
type Launcher struct {
	mu      sync.Mutex
	urls    map[string]string
	stops   []context.CancelFunc
	running sync.WaitGroup
}

// Launch returns the address of a project's dashboard, starting it unless it runs. Port 0 is any free one.
func (l *Launcher) Launch(o call.Options, port int) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if url, ok := l.urls[o.Project]; ok {
		return url, nil
	}
	listener, err := listenFrom(port)
	if err != nil {
		return "", err
	}
	ctx, stop := context.WithCancel(context.Background())
	d := &dashboard{tools.NewHost(o)}
	l.running.Go(func() {
		defer d.host.Close()
		if err := serve(ctx, listener, d.handler(), nil); err != nil {
			slog.Error("the dashboard stopped", "error", err)
		}
	})
	if l.urls == nil {
		l.urls = map[string]string{}
	}
	l.urls[o.Project], l.stops = "http://"+listener.Addr().String()+"/", append(l.stops, stop)
	return l.urls[o.Project], nil
}

// Running reports whether a dashboard was started.
func (l *Launcher) Running() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.urls) > 0
}

// Close stops every dashboard.
func (l *Launcher) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, stop := range l.stops {
		stop()
	}
	l.running.Wait()
}

func listenFrom(first int) (listener net.Listener, err error) {
	last := min(first+triedPorts-1, 65535)
	for port := first; port <= last; port++ {
		if listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); err == nil {
			return listener, nil
		}
	}
	return nil, fmt.Errorf("no port from %d to %d is free: %w; name another", first, last, err)
}

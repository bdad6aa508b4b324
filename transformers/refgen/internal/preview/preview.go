// Package preview serves a generated site on loopback. Open pages reload when it is written again,
// and show what is wrong when it is not.
package preview

import (
	"cmp"
	"context"
	"hash/crc32"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// The usual ports lie below those that systems hand out to outgoing connections.
const (
	firstUsualPort = 20000
	usualPorts     = 10000
)

// retryTime is the least time between two attempts at a write that fails.
const retryTime = time.Second

// A Site is the result of a run: Write puts the Files into Dir.
type Site struct {
	Dir   string
	Files []string
	Write func() error
}

// A Server serves the files of the last run, and nothing else that lies in their folder.
type Server struct {
	listener net.Listener
	server   http.Server
	stopped  chan error

	// mutex is held for writing while the site is being replaced.
	mutex   sync.RWMutex
	dir     string
	files   map[string]bool
	version int64
	// failure is why the last run wrote no site, and sourceErrors what it found wrong in the sources.
	failure      error
	sourceErrors string
	// blocked is a site whose write failed at triedAt.
	blocked *Site
	triedAt time.Time
}

// Start listens on a port of the loopback interface. With port 0 it takes any free one, and prefers
// the same for the same project, so that pages that were left open find the server again after a restart.
func Start(ctx context.Context, port int, project string) (*Server, error) {
	listen := func(port int) (net.Listener, error) {
		return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(port))
	}
	usualPort := firstUsualPort + int(crc32.ChecksumIEEE([]byte(project))%usualPorts)
	listener, err := listen(cmp.Or(port, usualPort))
	if err != nil && port == 0 {
		listener, err = listen(0)
	}
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, stopped: make(chan error, 1)}
	s.server.Handler = s
	s.server.ReadHeaderTimeout = 10 * time.Second
	go func() { s.stopped <- s.server.Serve(listener) }()
	return s, nil
}

// URL returns the address of the home page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Wait serves until the context is cancelled.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case err := <-s.stopped:
		return err
	case <-ctx.Done():
		return s.server.Close()
	}
}

// BeginRun says that a new run is under way, which makes a site that could not be written obsolete.
func (s *Server) BeginRun() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.blocked = nil
}

// EndRun has open pages show why a run failed, and the errors that it found in the sources. Either can be absent.
func (s *Server) EndRun(failure error, sourceErrors string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failure = failure
	s.sourceErrors = sourceErrors
}

// Replace holds requests back while a site is written, and then serves it.
func (s *Server) Replace(site Site) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.replace(site)
}

func (s *Server) replace(site Site) error {
	if err := site.Write(); err != nil {
		s.blocked = &site
		s.triedAt = time.Now()
		return err
	}
	s.blocked = nil
	// The version comes from the clock, so that a page left open reloads after a restart too.
	s.version = max(s.version+1, time.Now().UnixMilli())
	s.dir = site.Dir
	s.files = make(map[string]bool, len(site.Files))
	for _, name := range site.Files {
		s.files[name] = true
	}
	return nil
}

// retry writes a blocked site again. Taking a file out of the way changes no source, so no new run would do it.
func (s *Server) retry() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Without a failure, the run that could not write is still going on.
	if s.blocked != nil && s.failure != nil && time.Since(s.triedAt) >= retryTime {
		s.failure = s.replace(*s.blocked)
	}
}

// Package preview serves a generated site on loopback, and reloads open pages when it is written again.
package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The script is added to pages as they are served, so the files on disk do not have it. It polls,
// since a browser allows few open connections to one server and a reader opens many tabs.
const (
	versionPath  = "/.version"
	reloadScript = `<script>setInterval(async () => {
  if (document.hidden) return;
  const version = await fetch("` + versionPath + `").then(r => r.text(), () => "%[1]d");
  if (version !== "%[1]d") location.reload();
}, 400)</script>`
)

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
}

// Start listens on a port of the loopback interface; 0 means any free one.
func Start(ctx context.Context, port int) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(port))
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

// Replace holds requests back while write replaces the site in dir, which then has the given files.
func (s *Server) Replace(dir string, files []string, write func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := write(); err != nil {
		return err
	}
	// The version comes from the clock, so that a page left open reloads after a restart too.
	s.version = max(s.version+1, time.Now().UnixMilli())
	s.dir = dir
	s.files = make(map[string]bool, len(files))
	for _, name := range files {
		s.files[name] = true
	}
	return nil
}

// Wait serves until the context is cancelled.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case err := <-s.stopped:
		return err
	case <-ctx.Done():
		return s.server.Close()
	}
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page can point a name of its own at this machine, and must not read the sources through that.
	if host, _, _ := strings.Cut(r.Host, ":"); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "This preview answers only at "+s.URL(), http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	name, content, err := s.read(r.URL.Path)
	switch {
	case errors.Is(err, errFolder):
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, "The page cannot be read.", http.StatusInternalServerError)
	default:
		if path.Ext(name) == ".md" {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		}
		http.ServeContent(w, r, name, time.Time{}, strings.NewReader(content))
	}
}

var errFolder = errors.New("a folder's address ends with a slash")

// read returns the name and the content of the file at a URL's path.
func (s *Server) read(address string) (name, content string, err error) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if address == versionPath {
		return "version.txt", strconv.FormatInt(s.version, 10), nil
	}
	name = strings.TrimPrefix(address, "/")
	for _, index := range []string{"index.html", "index.md"} {
		if s.files[name+"/"+index] {
			return name, "", errFolder
		}
		if s.files[name+index] && strings.HasSuffix(address, "/") {
			name += index
		}
	}
	if !s.files[name] {
		return name, "", fs.ErrNotExist
	}
	text, err := fs.ReadFile(os.DirFS(s.dir), name)
	if path.Ext(name) == ".html" {
		text = fmt.Appendf(text, reloadScript, s.version)
	}
	return name, string(text), err
}

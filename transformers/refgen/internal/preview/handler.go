package preview

import (
	_ "embed"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"ex/transformers/internal/markup"
)

// The script is added to pages as they are served, so the files on disk do not have it.
//
//go:embed reload.js
var reloadScript string

// No file of a site has these names.
const (
	scriptPath = "/.reload.js"
	statusPath = "/.status"
)

const htmlType = "text/html; charset=utf-8"

// A status is what an open page asks for again and again.
type status struct {
	Version string `json:"version"`
	// HasPage says whether the page that asks is in the site.
	HasPage bool   `json:"hasPage"`
	Failure string `json:"failure"`
	Errors  string `json:"errors"`
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page can point a name of its own at this machine, and must not read the sources through that.
	if host, _, _ := strings.Cut(r.Host, ":"); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "This preview answers only at "+s.URL(), http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	switch r.URL.Path {
	case scriptPath:
		http.ServeContent(w, r, scriptPath, time.Time{}, strings.NewReader(reloadScript))
	case statusPath:
		s.retry()
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(s.status(r.URL.Query().Get("page"))) // the page asks again
	default:
		s.serveFile(w, r)
	}
}

func (s *Server) status(address string) status {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	current := status{Version: strconv.FormatInt(s.version, 10), HasPage: s.fileAt(address) != "", Errors: s.sourceErrors}
	if s.failure != nil {
		current.Failure = s.failure.Error()
	}
	return current
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	file := s.read(r.URL.Path)
	script := markup.Sprintf(`<script src="%s" data-version="%s"></script>`, scriptPath, file.version).String()
	extension := path.Ext(file.name)
	isForBrowser := strings.Contains(r.Header.Get("Accept"), "text/html")
	switch {
	case file.isFolder:
		http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		return
	case file.name == "" || file.err != nil:
		w.Header().Set("Content-Type", htmlType)
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write([]byte(missingPage + script)) // nobody is left to tell
		return
	case extension == ".html":
		file.text += script
	case (extension == ".md" || extension == ".txt") && isForBrowser:
		// Plain text cannot reload itself.
		w.Header().Set("Content-Type", htmlType)
		file.text = markup.Sprintf(textPage, file.name, file.text).String() + script
	case extension == ".md":
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	}
	http.ServeContent(w, r, file.name, time.Time{}, strings.NewReader(file.text))
}

const (
	pageStart   = `<!doctype html><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">`
	textPage    = pageStart + `<title>%s</title><pre style="white-space:pre-wrap">` + "\n%s</pre>"
	missingPage = pageStart + `<title>No such page</title><p>The site has no such page. <a href="/">Go to its home page.</a></p>`
)

// A file is what lies at a URL's path, in one version of the site. Its name is empty if nothing does.
type file struct {
	name, text, version string
	// isFolder says that the path only lacks its last slash.
	isFolder bool
	err      error
}

func (s *Server) read(address string) file {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	found := file{name: s.fileAt(address), version: strconv.FormatInt(s.version, 10)}
	if found.name == "" {
		found.isFolder = s.fileAt(address+"/") != ""
		return found
	}
	text, err := fs.ReadFile(os.DirFS(s.dir), found.name)
	found.text = string(text)
	found.err = err
	return found
}

// fileAt returns the name of the site's file at a URL's path, or nothing. The caller holds the mutex.
func (s *Server) fileAt(address string) string {
	name := strings.TrimPrefix(address, "/")
	candidates := []string{name}
	if strings.HasSuffix(address, "/") {
		candidates = []string{name + "index.html", name + "index.md"}
	}
	for _, candidate := range candidates {
		if s.files[candidate] {
			return candidate
		}
	}
	return ""
}

package preview

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServesOnlyTheSite(t *testing.T) {
	dir := t.TempDir()
	server, err := Start(t.Context(), 0, dir)
	if err != nil {
		t.Fatal(err)
	}
	publish := func(name, text string) {
		write := func() error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) }
		if err := server.Replace(Site{Dir: dir, Files: []string{"index.html", "page.md"}, Write: write}); err != nil {
			t.Fatal(err)
		}
	}
	get := func(host, path string) string {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL()+path, nil)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		body, _ := io.ReadAll(response.Body)
		return response.Status + " " + string(body)
	}
	publish("notes.txt", "mine")
	version := get("localhost", ".status")
	publish("index.html", "home")
	if get("localhost", ".status") == version {
		t.Error("open pages would not reload")
	}
	for _, c := range [][3]string{{"localhost", "", "200 OK home<script "}, {"localhost", "notes.txt", "404"}, {"elsewhere.example", "", "403"}} {
		if got := get(c[0], c[1]); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s/%s gives %s", c[0], c[1], got)
		}
	}
	publish("page.md", "# <b>")
	if got := get("localhost", "page.md"); got != "200 OK # <b>" {
		t.Errorf("a client that is no browser gets %s", got)
	}
	second, err := Start(t.Context(), 0, dir)
	if err != nil {
		t.Fatalf("with the usual port taken: %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := errors.Join(server.Wait(stopped), second.Wait(stopped)); err != nil {
		t.Error(err)
	}
}

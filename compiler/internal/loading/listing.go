package loading

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/textfile"
	"ex/compiler/module"
	"ex/compiler/source"
)

// The diagnostics of source files and folders.
const (
	UnreadableFile  diag.Code = "E8001"
	MissingSource   diag.Code = "E8003"
	OutsideCheckout diag.Code = "E8004"
	SkippedSource   diag.Code = "W1601"
)

// A Search says where the source files of one module are.
type Search struct {
	// Dir is the module's folder, and Extension the ending of its sources.
	Dir, Extension string
	// Checkout, if set, is the folder that no source may lie outside of.
	Checkout string
	// Skips, if set, says by its name whether a folder within a source is left out. It goes with the extension.
	Skips   func(folder string) bool
	Sources []Source
}

// A Source is the clean, absolute path of a file or a folder, and the place that asks for it.
type Source struct {
	Path string
	Span source.Span
}

// A Listing is what a [Search] finds. Nobody may change it.
type Listing struct {
	// Files has each file once, in order of name.
	Files []module.File
	// Folders are those that were listed.
	Folders     []string
	Diagnostics diag.List
}

// Find lists a module's sources. Most are the same in every configuration, and are listed once.
func (p *Paths) Find(search Search) *Listing {
	parts := []string{search.Dir, search.Extension, search.Checkout}
	for _, s := range search.Sources {
		parts = append(parts, s.Path)
	}
	key := strings.Join(parts, "\x00")
	if known, found := p.listings.Load(key); found {
		return known.(*Listing)
	}
	l := &lister{Search: search, Listing: new(Listing), paths: p}
	for _, s := range search.Sources {
		l.add(s.Path, s.Span)
	}
	slices.SortFunc(l.Files, func(a, b module.File) int { return strings.Compare(a.Name, b.Name) })
	l.Files = slices.Clip(l.Files)
	if len(l.Diagnostics) == 0 { // which would name this search's places
		p.listings.Store(key, l.Listing)
	}
	return l.Listing
}

type lister struct {
	Search
	*Listing
	paths   *Paths
	seen    map[string]bool
	visited map[string]bool
	links   []module.File
}

// add takes a file, or all the sources under a folder.
func (l *lister) add(path string, at source.Span) {
	name := l.name(path)
	entry, err := l.paths.Resolve(path)
	l.visited = map[string]bool{}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		l.report(MissingSource, at, "the source `%s` does not exist", name)
	case err != nil:
		l.report(MissingSource, at, "cannot read the source `%s`: %v", name, err)
	case !l.confined(entry.Path, name, at):
	case entry.Type.IsDir():
		l.walk(entry.Path, name, at)
		// Links come last, so that a file that is also reached directly keeps its own name.
		for len(l.links) > 0 {
			link := l.links[0]
			l.links = l.links[1:]
			l.follow(link, at)
		}
	case entry.Type.IsRegular() && strings.HasSuffix(path, l.Extension):
		l.take(entry.Path, name)
	default:
		l.report(MissingSource, at, "the source `%s` is neither a folder nor a regular %s file", name, l.Extension)
	}
}

func (l *lister) name(path string) string {
	if relative, err := filepath.Rel(l.Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (l *lister) walk(dir, name string, at source.Span) {
	if l.visited[dir] {
		return
	}
	l.visited[dir] = true
	l.Folders = append(l.Folders, dir)
	entries, err := l.paths.List(dir)
	if err != nil {
		l.report(MissingSource, at, "cannot list the folder `%s`: %v", name, err)
	}
	dir = strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	name = strings.TrimPrefix(name+"/", "./")
	for _, entry := range entries {
		switch kind, base := entry.Type(), entry.Name(); {
		case l.Skips != nil && !strings.HasSuffix(base, l.Extension) && l.Skips(base):
		case kind.IsDir():
			l.walk(dir+base, name+base, at)
		case kind&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			l.links = append(l.links, module.File{Path: dir + base, Name: name + base})
		case !strings.HasSuffix(base, l.Extension):
		case kind.IsRegular():
			l.take(dir+base, name+base)
		default:
			l.report(SkippedSource, at, "`%s` is left out: %v", name+base, textfile.ErrNotRegular)
		}
	}
}

func (l *lister) follow(link module.File, at source.Span) {
	entry, err := l.paths.Resolve(link.Path)
	switch {
	case err == nil && entry.Type.IsDir() && Within(entry.Path, link.Path):
		l.report(SkippedSource, at, "`%s` is left out: it is a link to a folder that holds it", link.Name)
	case err == nil && entry.Type.IsDir():
		if l.confined(entry.Path, link.Name, at) {
			l.walk(entry.Path, link.Name, at)
		}
	case !strings.HasSuffix(link.Name, l.Extension):
	case err != nil:
		l.report(SkippedSource, at, "`%s` is left out: it is a broken link (%v)", link.Name, err)
	case entry.Type&^fs.ModeIrregular != 0:
		l.report(SkippedSource, at, "`%s` is left out: %v", link.Name, textfile.ErrNotRegular)
	case l.confined(entry.Path, link.Name, at):
		l.take(entry.Path, link.Name)
	}
}

func (l *lister) take(path, name string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if !l.seen[path] {
		l.seen[path] = true
		l.Files = append(l.Files, module.File{Path: path, Name: name})
	}
}

func (l *lister) confined(path, name string, at source.Span) bool {
	if l.Checkout == "" || Within(l.Checkout, path) {
		return true
	}
	l.report(OutsideCheckout, at, "the source `%s` lies outside the remote module's repository", name)
	return false
}

func (l *lister) report(code diag.Code, at source.Span, format string, args ...any) {
	l.Diagnostics = append(l.Diagnostics, diag.New(code, at, format, args...))
}

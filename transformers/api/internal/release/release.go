// Package release opens the release that a program is compared with: a git ref, a folder or a saved listing.
package release

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/api/internal/listing"
	"ex/transformers/api/internal/surface"
)

// A Release is an earlier state of the target.
type Release struct {
	Listing *listing.Listing
	// Sources is nil for a saved listing.
	Sources *surface.Surface

	// snapshot is nil unless the release is a git ref.
	snapshot *snapshot
	// shown has the files that stand for the snapshot's in messages.
	shown map[*source.File]*source.File
}

// Open reads the release that a user names. Its owner has to close it.
func Open(ctx *compiler.TransformerContext, name string) (*Release, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, compiler.Usagef("--against: %v", err)
	case err != nil:
		return openRef(ctx, name)
	case filepath.Base(name) == name && name != "." && name != ".." && isRef(ctx, name):
		return nil, compiler.Usagef("--against %[1]s is both a path and a git ref: write ./%[1]s for the path, or %[1]s^{} for the ref", name)
	case info.IsDir() || isTarget(ctx, name):
		return openFolder(ctx, name)
	}
	return openListing(ctx, name)
}

// Close removes what was written to read the release.
func (r *Release) Close() {
	if r.snapshot != nil {
		r.snapshot.remove()
	}
}

// Place returns a place of the release as it is shown. A file of a git ref is named as git does: `v1.2:src/a.ch`.
func (r *Release) Place(at source.Span) source.Span {
	if r.snapshot == nil || at.File == nil {
		return at
	}
	if r.shown[at.File] == nil {
		r.shown[at.File] = source.NewFile(r.snapshot.shownPath(at.File.Path), at.File.Text)
	}
	return r.shown[at.File].Span(at.Start, at.End)
}

// Text returns a message about the release with its paths as they are shown.
func (r *Release) Text(message string) string {
	if r.snapshot == nil {
		return message
	}
	return strings.ReplaceAll(message, r.snapshot.pathOf(r.snapshot.top)+string(filepath.Separator), r.snapshot.ref+":")
}

// isTarget reports whether a file is a source or a manifest.
func isTarget(ctx *compiler.TransformerContext, path string) bool {
	language := ctx.Language()
	isManifest := func(name string) bool { return filepath.Ext(name) == filepath.Ext(path) }
	return filepath.Ext(path) == language.Extension() || slices.ContainsFunc(language.ManifestNames(), isManifest)
}

func openListing(ctx *compiler.TransformerContext, path string) (*Release, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, err := ctx.Read(absolute)
	if err != nil {
		return nil, compiler.Usagef("cannot read the listing: %v", err)
	}
	saved, err := listing.Read(file, ctx.Language())
	if err != nil {
		return nil, compiler.Usagef("%v", err)
	}
	return &Release{Listing: saved}, nil
}

func openFolder(ctx *compiler.TransformerContext, name string) (*Release, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	if isFolder(path) {
		path = counterpartIn(ctx, path)
	}
	old, err := newContext(ctx, path, librariesBeside(ctx, path))
	if err != nil {
		return nil, err
	}
	// A folder with no manifest stands for the project around it, which may well be the target.
	if found := old.Job().Target; found != path && filepath.Dir(found) != path && isFolder(path) {
		return nil, compiler.Usagef("--against %s has no manifest, so it is no release of the target", name)
	}
	r := &Release{}
	return r, r.collect(old)
}

// counterpartIn returns the target's like in another folder: the file of the same name, or else the folder.
// A manifest that its folder stands for has no like, since releases can use different ones.
func counterpartIn(ctx *compiler.TransformerContext, folder string) string {
	target := ctx.Job().Target
	if isFolder(target) {
		return folder
	}
	namesake := filepath.Join(folder, filepath.Base(target))
	if _, err := os.Stat(namesake); err != nil && slices.Contains(ctx.Language().ManifestNames(), filepath.Base(target)) {
		return folder
	}
	return namesake
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// librariesOf returns the libraries folder that a context's target uses, or "" if it imports no library.
func librariesOf(ctx *compiler.TransformerContext) string {
	for _, m := range ctx.Graph().Modules {
		if m.Origin == module.Library && m.Manifest != "" && filepath.Base(m.Dir) == m.Name {
			return filepath.Dir(m.Dir)
		}
	}
	return ""
}

// librariesBeside returns the libraries that another copy of the target comes with, or "" if it shares the target's.
// It has its own if the target is one of its libraries, or has them in its folder.
func librariesBeside(ctx *compiler.TransformerContext, path string) string {
	libraries, dir := librariesOf(ctx), ctx.Graph().Dir
	if libraries == "" || !isWithin(libraries, dir) && !isWithin(dir, libraries) {
		return ""
	}
	if !isFolder(path) {
		path = filepath.Dir(path)
	}
	relative, _ := filepath.Rel(dir, libraries) // one is within the other
	beside := filepath.Join(path, relative)
	for _, m := range ctx.Graph().Modules {
		if filepath.Dir(m.Dir) == libraries && m.Dir != dir && isFolder(filepath.Join(beside, filepath.Base(m.Dir))) {
			return beside
		}
	}
	return ""
}

// isWithin reports whether a path is a folder, or lies under it.
func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// newContext returns a context for another target, with other libraries if those are given.
// With the same libraries, the two contexts share all the work on them.
func newContext(ctx *compiler.TransformerContext, target, libraries string) (*compiler.TransformerContext, error) {
	job := ctx.Job()
	job.Target = target
	if libraries != "" {
		job.Libs = libraries
	}
	other, err := compiler.NewContext(ctx.Context(), job)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--against: %w", err)
	case other.Language().Name() != ctx.Language().Name():
		return nil, compiler.Usagef("the release to compare with has no program in %s", ctx.Language().Name())
	case libraries != "":
		return other, nil
	}
	return ctx.Derive(compiler.Change{Target: other.Job().Target}), nil
}

func (r *Release) collect(ctx *compiler.TransformerContext) (err error) {
	r.Sources, err = surface.Collect(ctx)
	r.Listing = r.Sources.Listing
	return err
}

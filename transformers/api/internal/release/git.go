package release

// This file reads a git ref. It asks only for objects, so the work tree and the index stay as they are.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/internal/worktree"
)

// The modes of a tree's entries, other than those of plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// An object is an entry of a commit's tree.
type object struct {
	mode, id string
	// repository is the work tree whose git has the object, and path where the entry would be checked out.
	repository, path string
}

// A snapshot is a temporary folder with some of a commit's sources. It has each under its whole path,
// so that an import which leaves the repository stays within the snapshot.
type snapshot struct {
	ctx       *compiler.TransformerContext
	ref, top  string
	dir       string
	root      *os.Root
	stopWatch func() bool
	// unwritten are the sources, links and submodules of the commit that the folder lacks.
	unwritten []object
	// folder is the one that was last written to, which is the next file's too as a rule.
	folder     *os.Root
	folderPath string
}

func isRef(ctx *compiler.TransformerContext, name string) bool {
	top := worktree.Top(ctx.Graph().Dir)
	if top == "" {
		return false
	}
	_, err := ctx.Git(top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
	return err == nil
}

func openRef(ctx *compiler.TransformerContext, ref string) (*Release, error) {
	top := worktree.Top(ctx.Graph().Dir)
	if top == "" {
		return nil, compiler.Usagef("--against %s is no file or folder, and the target is in no git repository", ref)
	}
	s := &snapshot{ctx: ctx, ref: ref, top: top}
	if err := s.list(top, ref); err != nil {
		if ctx.Context().Err() != nil {
			return nil, err
		}
		return nil, compiler.Usagef("--against %s is no file or folder, nor a ref of %s (%v); a shallow clone may need `git fetch --tags`",
			ref, source.DisplayPath(top), err)
	}
	if err := s.create(); err != nil {
		return nil, err
	}
	r := &Release{snapshot: s, shown: map[*source.File]*source.File{}}
	old, err := s.load()
	if err == nil {
		err = r.collect(old)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// list adds the entries of a commit that a program can be made of.
func (s *snapshot) list(repository, commit string) error {
	defer s.ctx.Time("git")()
	tree, err := s.ctx.Git(repository, "", "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit)
	if err != nil {
		return err
	}
	// Each is `MODE TYPE ID\tPATH`.
	for entry := range strings.SplitSeq(strings.TrimSuffix(tree, "\x00"), "\x00") {
		header, name, _ := strings.Cut(entry, "\t")
		mode, _, _ := strings.Cut(header, " ")
		if (mode == linkMode || mode == submoduleMode || isTarget(s.ctx, name)) && filepath.IsLocal(name) {
			id := header[strings.LastIndexByte(header, ' ')+1:]
			s.unwritten = append(s.unwritten, object{mode, id, repository, filepath.Join(repository, name)})
		}
	}
	return nil
}

func (s *snapshot) create() error {
	dir, err := os.MkdirTemp("", "ex-api-")
	if err != nil {
		return err
	}
	s.dir, err = filepath.EvalSymlinks(dir)
	if err == nil {
		s.root, err = os.OpenRoot(s.dir)
	}
	if err != nil {
		return errors.Join(err, os.Remove(dir))
	}
	s.stopWatch = context.AfterFunc(s.ctx.Context(), s.erase) // an interrupted run may never get to Close
	return nil
}

func (s *snapshot) remove() {
	s.stopWatch()
	s.erase()
}

// erase removes the folder. What cannot be removed is left to the system, as any temporary file is.
func (s *snapshot) erase() {
	_ = s.root.Close()
	_ = os.RemoveAll(s.dir)
}

// nameOf returns where the snapshot has a path of this machine, from its own folder.
func nameOf(path string) string {
	return strings.TrimLeft(strings.TrimPrefix(path, filepath.VolumeName(path)), string(filepath.Separator))
}

func (s *snapshot) pathOf(path string) string { return filepath.Join(s.dir, nameOf(path)) }

func (s *snapshot) shownPath(path string) string {
	if relative, err := filepath.Rel(s.pathOf(s.top), path); err == nil && isWithin(s.dir, path) {
		return s.ref + ":" + filepath.ToSlash(relative)
	}
	return path
}

// load returns the target as the commit has it. A repository can be far larger than the target, so at first
// only the folders of today's modules are written. If the release reaches beyond them, so is the rest.
func (s *snapshot) load() (*compiler.TransformerContext, error) {
	defer s.leave()
	folders := []string{s.ctx.Graph().Dir}
	for _, m := range s.ctx.Graph().Modules {
		if m.Dir != "" && isWithin(s.top, m.Dir) {
			folders = append(folders, m.Dir)
		}
	}
	if err := s.write(isWithinAny(folders)); err != nil {
		return nil, err
	}
	old, err := s.open()
	if err == nil && s.isComplete(old) {
		return old, nil
	}
	if err := s.write(func(string) bool { return true }); err != nil {
		return nil, err
	}
	if err := s.borrow(); err != nil {
		return nil, err
	}
	return s.open()
}

func isWithinAny(folders []string) func(path string) bool {
	set := map[string]bool{}
	for _, folder := range folders {
		set[folder] = true
	}
	return func(path string) bool {
		for !set[path] && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
		return set[path]
	}
}

// open returns a new context for the target in the snapshot.
func (s *snapshot) open() (*compiler.TransformerContext, error) {
	dir := s.pathOf(s.ctx.Graph().Dir)
	target := counterpartIn(s.ctx, dir)
	missing := compiler.Usagef("%s does not have the target, %s", s.ref, source.DisplayPath(s.ctx.Job().Target))
	if _, err := os.Stat(target); err != nil {
		return nil, missing
	}
	libraries := librariesOf(s.ctx)
	if libraries != "" && isWithin(s.top, libraries) && isFolder(s.pathOf(libraries)) {
		libraries = s.pathOf(libraries)
	} else {
		libraries = ""
	}
	// A derived context would share what an earlier one has seen of the folders, before they were complete.
	old, err := newContext(s.ctx.Derive(compiler.Change{}), target, libraries)
	if err != nil || old.Job().Target != target && filepath.Dir(old.Job().Target) != dir {
		return nil, missing
	}
	return old, nil
}

// isComplete reports whether a release has all that it needs in the folders that were written.
func (s *snapshot) isComplete(old *compiler.TransformerContext) bool {
	old.Graph()
	if old.Diagnostics().HasErrors() {
		return false
	}
	graphs, err := old.View().Graphs()
	if err != nil {
		return false
	}
	for _, graph := range graphs {
		for _, m := range graph.Modules {
			// A folder of sources that is not within its module's may have been written only in part.
			reachesOut := slices.ContainsFunc(m.Files, func(file module.File) bool { return strings.HasPrefix(file.Name, "../") })
			if m.Incomplete || reachesOut {
				return false
			}
		}
	}
	return true
}

// write writes the unwritten entries whose paths pass a test.
func (s *snapshot) write(isWanted func(path string) bool) error {
	byRepository := map[string][]object{}
	var repositories []string
	var rest []object
	for index := 0; index < len(s.unwritten); index++ { //nolint:intrange // a submodule adds entries
		switch next := s.unwritten[index]; {
		case !isWanted(next.path):
			rest = append(rest, next)
		case next.mode == submoduleMode:
			if worktree.Top(next.path) == next.path {
				_ = s.list(next.path, next.id) // if its git lacks the commit, loading says what is missing
			}
		default:
			if byRepository[next.repository] == nil {
				repositories = append(repositories, next.repository)
			}
			byRepository[next.repository] = append(byRepository[next.repository], next)
		}
	}
	s.unwritten = rest
	for _, repository := range repositories {
		if err := s.writeBlobs(repository, byRepository[repository]); err != nil {
			return fmt.Errorf("cannot read %s: %w", s.ref, err)
		}
	}
	return nil
}

func (s *snapshot) writeBlobs(repository string, blobs []object) error {
	defer s.ctx.Time("git")()
	var request strings.Builder
	for _, blob := range blobs {
		request.WriteString(blob.id + "\n")
	}
	answer, err := s.ctx.Git(repository, request.String(), "cat-file", "--batch", "--buffer")
	if err != nil {
		return err
	}
	// Each is `ID TYPE SIZE\nCONTENT\n`, or `ID missing\n`.
	for _, blob := range blobs {
		header, rest, _ := strings.Cut(answer, "\n")
		size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1:])
		if err != nil || size >= len(rest) {
			return fmt.Errorf("git lacks the content of %s", source.DisplayPath(blob.path))
		}
		answer = rest[size+1:]
		if blob.mode == linkMode {
			s.writeLink(blob.path, rest[:size])
		} else if err := s.writeFile(blob.path, rest[:size]); err != nil {
			return err
		}
	}
	return nil
}

// enter makes a folder the one that is written to.
func (s *snapshot) enter(path string) (err error) {
	if s.folder != nil && s.folderPath == path {
		return nil
	}
	s.leave()
	name := filepath.Clean(nameOf(path))
	if err := s.root.MkdirAll(name, 0o700); err != nil {
		return err
	}
	s.folderPath = path
	s.folder, err = s.root.OpenRoot(name)
	return err
}

func (s *snapshot) leave() {
	if s.folder != nil {
		_ = s.folder.Close() // nothing is written through it that a failure could lose
		s.folder = nil
	}
}

func (s *snapshot) writeFile(path, text string) error {
	if err := s.enter(filepath.Dir(path)); err != nil {
		return err
	}
	return s.folder.WriteFile(filepath.Base(path), []byte(text), 0o600)
}

// writeLink makes a link if the system lets it. Most links lead to no source, and loading says if one is missed.
func (s *snapshot) writeLink(path, target string) {
	if s.enter(filepath.Dir(path)) == nil {
		_ = s.folder.Symlink(target, filepath.Base(path))
	}
}

// borrow copies today's sources for the modules that no commit holds: those outside the repository,
// and installed packages that git ignores.
func (s *snapshot) borrow() error {
	all := s.ctx.View()
	graphs, _ := all.Graphs() // collecting the API meets any error
	texts := map[string]string{}
	add := func(m *module.Module, file *source.File) {
		isPackage := m.Origin == module.Library && m.Manifest == ""
		if isPackage || m.Origin == module.Own && !isWithin(s.top, file.Path) {
			texts[file.Path] = file.Text
		}
	}
	for _, file := range all.Files() {
		add(file.Module, file.Tree.File)
	}
	for _, graph := range graphs {
		for _, m := range graph.Modules {
			if m.Manifest == "" {
				continue
			}
			if manifest, err := s.ctx.Read(m.Manifest); err == nil {
				add(m, manifest)
			}
		}
	}
	for path, text := range texts {
		if _, err := s.root.Lstat(nameOf(path)); err == nil {
			continue
		}
		if err := s.writeFile(path, text); err != nil {
			return err
		}
	}
	return nil
}

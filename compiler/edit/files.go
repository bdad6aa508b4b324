package edit

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
)

// A FileChange moves a file from one real path to another. With no From it creates one, and with no To it deletes one.
// Folders are created as needed, and one that is left empty is removed.
type FileChange struct{ From, To string }

// FileChanges returns what the steps so far have created, moved and deleted, from the paths that the session began with.
func (s *Session) FileChanges() []FileChange {
	var all []FileChange
	for _, path := range s.changedPaths() {
		if from := s.files[path].formerPath(); from != path {
			all = append(all, FileChange{from, path})
		}
	}
	for _, file := range s.deleted {
		all = append(all, FileChange{From: file.Path})
	}
	return all
}

// formerPath returns the path that a file had when the session began. It is empty for one that a step has created.
func (h history) formerPath() string {
	if h[0].isCreated {
		return ""
	}
	return h.original().Path
}

// withEditedFiles checks some file changes, and adds one that keeps the path for each other file that is edited.
func (s *Session) withEditedFiles(files []FileChange, edited []string) ([]FileChange, error) {
	taken := map[string]bool{}
	for _, file := range files {
		for _, path := range []string{file.From, file.To} {
			switch {
			case file == FileChange{} || path != "" && (!filepath.IsAbs(path) || filepath.Clean(path) != path):
				return nil, fmt.Errorf("a file change needs real paths, and %q is none", path)
			case taken[path]:
				return nil, s.Refuse(diag.New(overlappingEdits, source.Span{}, "two changes are about %s", source.DisplayPath(path)))
			}
			taken[path] = path != ""
		}
		if reason, refused := s.obstacleTo(file); refused {
			return nil, s.Refuse(reason)
		}
	}
	all := slices.Clone(files)
	for _, path := range edited {
		if !taken[path] {
			all = append(all, FileChange{path, path})
		}
	}
	return all, nil
}

// obstacleTo returns why a file cannot leave its path or take the other, if that is so.
func (s *Session) obstacleTo(file FileChange) (reason diag.Diagnostic, refused bool) {
	inTheWay := func(path, problem string) (diag.Diagnostic, bool) {
		return diag.New(fileInTheWay, source.Span{}, "%s %s", source.DisplayPath(path), problem), true
	}
	if file.From != "" {
		text, err := s.current[0].Context.Read(file.From)
		if err != nil {
			return inTheWay(file.From, fmt.Sprintf("cannot be read: %v", loading.Cause(err)))
		}
		if info, err := os.Lstat(file.From); err == nil && !info.Mode().IsRegular() {
			return inTheWay(file.From, "is not a regular file")
		}
		if _, isSource := s.origins[file.From]; isSource || !s.isInEditableFolder(file.From) {
			if reason, editable := s.requireEditable(text.Span(0, 0)); !editable {
				return reason, true
			}
		}
		if slices.ContainsFunc(s.current, func(target Target) bool { return target.Context.Job().Target == file.From }) {
			return inTheWay(file.From, "is the target, which has to stay where it is; name the folder around it as the target")
		}
	}
	if file.To == "" {
		return reason, false
	}
	_, diskErr := os.Lstat(file.To)
	_, readErr := s.current[0].Context.Read(file.To)
	isReturning := s.files[file.From] != nil && s.files[file.From].formerPath() == file.To
	switch {
	case readErr == nil || diskErr == nil && !isReturning:
		return inTheWay(file.To, "exists")
	case diskErr != nil && !os.IsNotExist(diskErr):
		return inTheWay(file.To, fmt.Sprintf("cannot be created: %v", loading.Cause(diskErr)))
	}
	return reason, false
}

// isInEditableFolder reports whether a path lies under the folder of a module that may be edited.
func (s *Session) isInEditableFolder(path string) bool {
	isItsModule := func(m *module.Module) bool {
		return m.Dir != "" && s.options.allows(m.Origin) && loading.Within(m.Dir, path)
	}
	for _, graph := range s.current[0].graphs() {
		if slices.ContainsFunc(graph.Modules, isItsModule) {
			return true
		}
	}
	return false
}

// recordFileChanges lets a file's history and origin follow it.
func (s *Session) recordFileChanges(files []FileChange) {
	if len(files) == 0 {
		return
	}
	s.origins = maps.Clone(s.origins)
	for _, file := range files {
		h := s.files[file.From]
		delete(s.files, file.From)
		if file.To != "" {
			s.files[file.To] = h
			s.origins[file.To] = s.origins[file.From] // Own, if it is new
		} else if h == nil || h.formerPath() != "" {
			path := file.From
			if h != nil {
				path = h.formerPath()
			}
			original, _ := s.original[0].Context.Read(path) // the draft has read it
			s.deleted = append(slices.Clip(s.deleted), cmp.Or(original, source.NewFile(path, "")))
		}
	}
}

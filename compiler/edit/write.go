package edit

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/sync/errgroup"

	"ex/compiler/internal/textfile"
	"ex/compiler/source"
)

const (
	byteOrderMark = "\uFEFF"
	// stagingWorkers is how many files are flushed to disk at a time, which is mostly waiting.
	stagingWorkers = 16
)

// A change is one file's bytes, as they are on disk and as they are to be.
type change struct {
	path          string
	history       history
	mark          string
	before, after string
}

// changesOnDisk returns the files whose text differs from the start of the session, in order of path.
func (s *Session) changesOnDisk() ([]change, error) {
	var all []change
	for _, path := range s.changedPaths() {
		c := change{path: path, history: s.files[path]}
		raw, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrRefused, err)
		}
		c.before = string(raw)
		if strings.HasPrefix(c.before, "\xFF\xFE") || strings.HasPrefix(c.before, "\xFE\xFF") {
			return nil, fmt.Errorf("%w: %s is UTF-16; save it as UTF-8 to have it edited", ErrRefused, source.DisplayPath(path))
		}
		if strings.HasPrefix(c.before, byteOrderMark) {
			c.mark = byteOrderMark
		}
		c.after = c.mark + c.history.text()
		if saved := c.before[len(c.mark):]; saved != c.history.original().Text {
			if now, err := textfile.Decode(path, raw); err != nil || now != c.history.original().Text {
				return nil, changedMeanwhile(path)
			}
			c.after = c.mark + c.history.withLoneReturnsOf(saved)
		}
		all = append(all, c)
	}
	return all, nil
}

// withLoneReturnsOf returns the latest text with the line ends that decoding took from the saved one.
// If it has no others, new lines get them too.
func (h history) withLoneReturnsOf(saved string) string {
	text, everywhere := []byte(h.text()), !strings.Contains(saved, "\n")
	for offset, c := range text {
		if c != '\n' {
			continue
		}
		if at := h.back(uint32(offset)); everywhere || at.Kept && saved[at.From] == '\r' {
			text[offset] = '\r'
		}
	}
	return string(text)
}

func changedMeanwhile(path string) error {
	return fmt.Errorf("%w: %s has changed since it was read", ErrRefused, source.DisplayPath(path))
}

// write puts every new text on disk beside its file, and only then moves them into place.
func (s *Session) write(changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	defer s.ctx.Time("write")()
	staged := make([]string, len(changes))
	defer func() {
		for _, path := range staged {
			if path != "" {
				_ = os.Remove(path) // the error that left it there is the one to report
			}
		}
	}()
	var workers errgroup.Group
	workers.SetLimit(stagingWorkers)
	failures := make([]error, len(changes))
	for index, c := range changes {
		workers.Go(func() error {
			staged[index], failures[index] = stage(c)
			return nil
		})
	}
	_ = workers.Wait() // failures has the errors, in an order that does not depend on timing
	if index := slices.IndexFunc(failures, func(err error) bool { return err != nil }); index >= 0 {
		return cannotWrite(changes[index], failures[index])
	}
	// Another run must not write between this one's last look at the files and its own writing.
	unlock, err := lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("ex-edit-%d.lock", os.Getuid()))).Lock()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	defer unlock()
	if err := s.requireUnchanged(); err != nil {
		return err
	}
	if err := s.ctx.Context().Err(); err != nil {
		return err
	}
	return replaceAll(changes, staged)
}

func cannotWrite(c change, cause error) error {
	return fmt.Errorf("%w: cannot write %s: %w", ErrRefused, source.DisplayPath(c.path), cause)
}

// stage writes a file's new text, with its permissions, to a new file in its folder.
func stage(c change) (path string, err error) {
	info, err := os.Stat(c.path)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(filepath.Dir(c.path), ".ex-edit-*")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(c.after)
	return file.Name(), errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close())
}

// requireUnchanged looks at every file that may be edited, since the verification rests on all of them.
func (s *Session) requireUnchanged() error {
	for _, path := range slices.Sorted(maps.Keys(s.origins)) {
		if !s.Editable(path) {
			continue
		}
		was, err := s.original[0].Context.Read(path)
		if err != nil {
			continue
		}
		if now, err := source.Read(path); err != nil || now.Text != was.Text {
			return changedMeanwhile(path)
		}
	}
	return nil
}

// replaceAll moves the staged files into place, and clears their names. If one fails, it restores the others.
func replaceAll(changes []change, staged []string) error {
	for index, c := range changes {
		failure := atomic.ReplaceFile(staged[index], c.path)
		if failure == nil {
			staged[index] = ""
			continue
		}
		var lost []error
		for _, done := range changes[:index] {
			if err := atomic.WriteFile(done.path, strings.NewReader(done.before)); err != nil {
				lost = append(lost, fmt.Errorf("%s keeps its new text: %w", source.DisplayPath(done.path), err))
			}
		}
		if lost != nil {
			return fmt.Errorf("cannot write %s: %w\n%w", source.DisplayPath(c.path), failure, errors.Join(lost...))
		}
		return cannotWrite(c, failure)
	}
	return nil
}

package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"ex/compiler/internal/replace"
	"ex/compiler/internal/textfile"
	"ex/compiler/source"
)

const byteOrderMark = "\uFEFF"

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

// write replaces all of the files or none.
func (s *Session) write(changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	defer s.ctx.Time("write")()
	files := make([]replace.Change, len(changes))
	for index, c := range changes {
		files[index] = replace.Change{Path: c.path, Before: c.before, After: c.after}
	}
	err := replace.All(replace.FolderOf(s.ctx.Job().Target), files, func() error {
		return cmp.Or(s.requireUnchanged(), s.ctx.Context().Err())
	})
	if err == nil || errors.Is(err, ErrRefused) || errors.Is(err, replace.ErrHalfDone) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrRefused, err)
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

package edit

import (
	"bytes"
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
	FileChange
	history       history
	mark          string
	before, after string
}

// changesOnDisk returns the files that differ from the start of the session, in order of path, and then the deleted ones.
func (s *Session) changesOnDisk() ([]change, error) {
	var all []change
	for _, path := range s.changedPaths() {
		h := s.files[path]
		all = append(all, change{FileChange: FileChange{h.formerPath(), path}, history: h, after: h.text()})
	}
	for _, file := range s.deleted {
		all = append(all, change{FileChange: FileChange{From: file.Path}, history: history{{before: file}}})
	}
	for index := range all {
		if err := all[index].readFromDisk(); err != nil {
			return nil, err
		}
	}
	s.restoreMovedReturns(all)
	return all, nil
}

// restoreMovedReturns puts back each lone CR in code that has moved to another file, where it can be a part of a string.
// Those of a file with no other line ends are only line ends, so they become the new file's.
func (s *Session) restoreMovedReturns(changes []change) {
	saved := map[string]string{}
	for _, c := range changes {
		text := strings.TrimPrefix(c.before, byteOrderMark)
		original := c.history.original().Text
		if text != original && len(text) == len(original) && strings.Contains(text, "\n") {
			saved[c.From] = text
		}
	}
	if len(saved) == 0 {
		return
	}
	for index, c := range changes {
		if c.To == "" || c.after == c.before {
			continue
		}
		text := []byte(c.after)
		file := source.NewFile(c.To, c.history.text())
		for _, start := range file.LineStarts()[1:] {
			from, at := s.trace(file, start-1)
			if old, hasReturns := saved[from.Path]; hasReturns && at.Kept && strings.HasPrefix(old[at.From:], "\r") {
				text[len(c.mark)+int(start)-1] = '\r'
			}
		}
		changes[index].after = string(text)
	}
}

// readFromDisk sets the old bytes of a change, and gives its new text what decoding took from those.
func (c *change) readFromDisk() error {
	if c.From == "" {
		return nil
	}
	raw, err := os.ReadFile(c.From)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	c.before = string(raw)
	original := c.history.original().Text
	if now, err := textfile.Decode(c.From, raw); err != nil || now != original {
		return changedMeanwhile(c.From)
	}
	switch {
	case c.To == "":
		return nil
	case c.after == original:
		c.after = c.before
		return nil
	case isUTF16(raw):
		return fmt.Errorf("%w: %w", ErrRefused, notUTF8(c.From))
	case strings.HasPrefix(c.before, byteOrderMark):
		c.mark = byteOrderMark
	}
	if saved := c.before[len(c.mark):]; saved != original {
		c.after = c.history.withLoneReturnsOf(saved)
	}
	c.after = c.mark + c.after
	return nil
}

func isUTF16(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte("\xFF\xFE")) || bytes.HasPrefix(raw, []byte("\xFE\xFF"))
}

func notUTF8(path string) error {
	return fmt.Errorf("%s is UTF-16; save it as UTF-8 to have it edited", source.DisplayPath(path))
}

// RequireWritable returns why an edit of a file could not be written, if that is so: it is read-only or UTF-16, for example.
// A session writes all files or none, so a tool whose edits stand each by itself leaves such a file out.
func RequireWritable(path string) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if isUTF16(raw) {
		return notUTF8(path)
	}
	return replace.Rehearse(path)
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
	var written, deleted []replace.Change
	for _, c := range changes {
		switch {
		case c.From == c.To:
			written = append(written, replace.Change{Path: c.To, Before: c.before, After: c.after})
		case c.To != "":
			written = append(written, replace.Change{Path: c.To, After: c.after, IsCreated: true, Like: c.From})
		}
		if c.From != c.To && c.From != "" {
			deleted = append(deleted, replace.Change{Path: c.From, Before: c.before, IsDeleted: true})
		}
	}
	// Deletions come last, so that at every moment all code is in some file.
	err := replace.All(replace.FolderOf(s.ctx.Job().Target), slices.Concat(written, deleted), func() error {
		return cmp.Or(s.requireUnchanged(), requireAsBefore(changes), s.ctx.Context().Err())
	})
	if err == nil || errors.Is(err, ErrRefused) || errors.Is(err, replace.ErrHalfDone) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrRefused, err)
}

// requireAsBefore looks at the files that change, and at the paths that files take.
func requireAsBefore(changes []change) error {
	for _, c := range changes {
		if _, err := os.Lstat(c.To); err == nil && c.From != c.To {
			return fmt.Errorf("%w: %s exists", ErrRefused, source.DisplayPath(c.To))
		}
		if raw, _ := os.ReadFile(c.From); string(raw) != c.before {
			return changedMeanwhile(c.From)
		}
	}
	return nil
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

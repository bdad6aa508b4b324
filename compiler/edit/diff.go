package edit

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"ex/compiler/internal/replace"
	"ex/compiler/source"
)

const contextLines = udiff.DefaultContextLines

func (s *Session) printDiff(changes []change) error {
	here := source.CurrentFolder()
	base := here
	if !holds(base, changes) {
		base = source.Folder(replace.FolderOf(s.ctx.Job().Target))
		for !holds(base, changes) && filepath.Dir(string(base)) != string(base) {
			base = source.Folder(filepath.Dir(string(base)))
		}
		s.say("apply the diff in %s", base)
	}
	base = topOfWorkTree(base)
	return s.ctx.WriteResult("", func(out *bufio.Writer) error {
		for _, c := range changes {
			c.print(out, base)
		}
		return nil
	})
}

// print writes a change as git does, with paths from a folder.
func (c change) print(out *bufio.Writer, base source.Folder) {
	oldName := filepath.ToSlash(base.Shorten(cmp.Or(c.From, c.To)))
	newName := filepath.ToSlash(base.Shorten(cmp.Or(c.To, c.From)))
	from := quoteName("a/" + oldName)
	to := quoteName("b/" + newName)
	fmt.Fprintf(out, "diff --git %s %s\n", from, to)
	switch {
	case c.From == "":
		from = "/dev/null"
		out.WriteString("new file mode 100644\n")
	case c.To == "":
		to = "/dev/null"
		out.WriteString("deleted file mode 100644\n")
	case c.From != c.To:
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", quoteName(oldName), quoteName(newName))
	}
	if c.before != c.after {
		fmt.Fprint(out, udiff.UnifiedDiff{From: endName(from), To: endName(to), Hunks: hunks(c.lines())})
	}
}

// topOfWorkTree returns the top folder of the git repository that holds a folder, or the folder if none does.
// Git reads the paths of a `diff --git` header from there, wherever it is run, and silently skips those that do not fit.
func topOfWorkTree(folder source.Folder) source.Folder {
	for dir := string(folder); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return source.Folder(dir)
		}
		if filepath.Dir(dir) == dir {
			return folder
		}
	}
}

func holds(folder source.Folder, changes []change) bool {
	isOutside := func(path string) bool { return path != "" && folder.Shorten(path) == path }
	return !slices.ContainsFunc(changes, func(c change) bool { return isOutside(c.From) || isOutside(c.To) })
}

// quoteName writes a file's name as git does.
func quoteName(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		quoted := []byte{'"'}
		for _, b := range []byte(name) {
			if b < ' ' || b == '"' || b == '\\' {
				quoted = append(append(quoted, '\\'), strconv.FormatInt(0o1000+int64(b), 8)[1:]...)
			} else {
				quoted = append(quoted, b)
			}
		}
		return string(quoted) + `"`
	}
	return name
}

// endName shows, as git does, where a name with a space ends on a line that could go on with a date.
func endName(name string) string {
	if strings.Contains(name, " ") && !strings.HasPrefix(name, `"`) {
		return name + "\t"
	}
	return name
}

// lines returns every line of the old and the new text, in the order of a diff. The edits tell where each
// new line comes from, so this takes linear time however many there are.
func (c change) lines() []udiff.Line {
	original := source.NewFile(c.From, c.before[len(c.mark):]) // for git, a lone CR ends no line
	old := slices.AppendSeq(make([]string, 0, len(original.LineStarts())), strings.Lines(c.before))
	all := make([]udiff.Line, 0, len(old))
	var added []udiff.Line
	next := 0
	flush := func(upTo int) {
		for ; next < upTo; next++ {
			all = append(all, udiff.Line{Kind: udiff.Delete, Content: old[next]})
		}
		all, added = append(all, added...), added[:0]
	}
	offset := -len(c.mark)
	for line := range strings.Lines(c.after) {
		index := original.Position(c.history.back(uint32(max(offset, 0))).From).Line - 1
		index = max(index, next)
		offset += len(line)
		if index < len(old) && old[index] == line {
			flush(index)
			all, next = append(all, udiff.Line{Kind: udiff.Equal, Content: line}), next+1
		} else {
			added = append(added, udiff.Line{Kind: udiff.Insert, Content: line})
		}
	}
	flush(len(old))
	return all
}

// lineEdits returns an edit to the original text for each run of lines that differs.
func (h history) lineEdits() []Edit {
	original := h.original()
	whole := change{history: h, before: original.Text, after: h.text()}
	var edits []Edit
	var start, end uint32
	var inserted strings.Builder
	flush := func() {
		if start < end || inserted.Len() > 0 {
			edits = append(edits, Edit{Span: original.Span(start, end), Text: inserted.String()})
		}
		inserted.Reset()
	}
	for _, line := range whole.lines() {
		switch line.Kind {
		case udiff.Insert:
			inserted.WriteString(line.Content)
		case udiff.Delete:
			end += uint32(len(line.Content))
		case udiff.Equal:
			flush()
			end += uint32(len(line.Content))
			start = end
		}
	}
	flush()
	return edits
}

// hunks groups the changed lines with their context.
func hunks(lines []udiff.Line) []*udiff.Hunk {
	var all []*udiff.Hunk
	oldLine, newLine := 1, 1
	start, lastChange := 0, 0
	for index, line := range lines {
		if line.Kind != udiff.Equal {
			if all == nil || index-lastChange > 2*contextLines+1 {
				start = max(index-contextLines, 0)
				all = append(all, &udiff.Hunk{FromLine: oldLine - (index - start), ToLine: newLine - (index - start)})
			}
			lastChange = index
			all[len(all)-1].Lines = lines[start:min(index+1+contextLines, len(lines))]
		}
		if line.Kind != udiff.Insert {
			oldLine++
		}
		if line.Kind != udiff.Delete {
			newLine++
		}
	}
	return all
}

package policy

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/report"
	"ex/internal/settings"
)

// BaselineName is the name of the baseline in the project's folder, unless a flag gives another.
const BaselineName = "ex-baseline.json"

// baselineVersion changes only if an entry comes to mean something else. A reader passes over fields that it does not know.
const baselineVersion = 1

// A Baseline is the findings that a project has accepted for now, so that only new ones are reported.
type Baseline struct {
	// dir is the project's folder, which the paths start from.
	dir string
	// tools has the entries of each transformer, under the name of its table in ex.toml.
	tools map[string]entries
}

type entries map[fingerprint]tally

// merge adds an entry that may be there already, as when both sides of a merge have brought it.
func (e entries) merge(key fingerprint, other tally) {
	if other.Count > e[key].Count {
		e[key] = other
	}
}

// An entry is one line of the file.
type entry struct {
	fingerprint
	tally
}

// NewBaseline returns an empty one for the project in a folder.
func NewBaseline(dir string) *Baseline { return &Baseline{dir: dir, tools: map[string]entries{}} }

// ParseBaseline reads the baseline of the project in a folder. A fault is a usage error that names its place.
func ParseBaseline(dir string, file *source.File) (*Baseline, error) {
	var content struct {
		Version  int                `json:"version"`
		Findings map[string][]entry `json:"findings"`
	}
	shown := source.DisplayPath(file.Path)
	// A value of the wrong type does not stop the decoder, so it finds the version of a later format too.
	err := json.Unmarshal([]byte(file.Text), &content)
	switch {
	case content.Version > baselineVersion:
		return nil, compiler.Usagef("%s is a baseline of version %d, which needs a newer ex", shown, content.Version)
	case err != nil:
		return nil, baselineFault(file, err)
	case content.Version != baselineVersion || content.Findings == nil:
		return nil, compiler.Usagef(`%s is no baseline: it lacks "version" or "findings"`, shown)
	}
	b := NewBaseline(dir)
	for _, tool := range slices.Sorted(maps.Keys(content.Findings)) {
		b.tools[tool] = make(entries, len(content.Findings[tool]))
		for index, e := range content.Findings[tool] {
			if e.Code == "" || e.Count < 1 {
				return nil, compiler.Usagef(`%s: entry %d of %q needs a "code", and a "count" of 1 or more`, shown, index+1, tool)
			}
			b.tools[tool].merge(e.fingerprint, e.tally)
		}
	}
	return b, nil
}

func baselineFault(file *source.File, err error) error {
	var offset int64
	cause := err.Error()
	fault, ok := errors.AsType[*json.SyntaxError](err)
	if ok {
		offset = fault.Offset
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if ok {
		offset = mismatch.Offset
		cause = "this " + mismatch.Value + " is not expected here"
	}
	position := file.Position(uint32(max(offset-1, 0)))
	position.Path = source.DisplayPath(position.Path)
	return compiler.Usagef("%s: cannot read the baseline: %s; mend it, or delete it and run --write-baseline", position, cause)
}

func (b *Baseline) nameOf(path string) string {
	relative, err := filepath.Rel(b.dir, path)
	if err == nil {
		path = relative
	}
	return strings.ToValidUTF8(filepath.ToSlash(path), string(unicode.ReplacementChar))
}

// entriesFor returns a transformer's entries. One that has no list of its own takes those of all,
// so that an old error that check has recorded does not fail the others.
func (b *Baseline) entriesFor(tool string) entries {
	own, exists := b.tools[tool]
	if exists {
		return own
	}
	all := entries{}
	for _, name := range slices.Sorted(maps.Keys(b.tools)) {
		for key, each := range b.tools[name] {
			all.merge(key, each)
		}
	}
	return all
}

// Filter returns the findings of a transformer that are new.
func (b *Baseline) Filter(tool string, findings []report.Finding) []report.Finding {
	known := b.entriesFor(tool)
	if len(known) == 0 {
		return findings
	}
	keys := b.fingerprintsOf(findings)
	counts := make(map[fingerprint]int, len(findings))
	for _, key := range keys {
		counts[key]++
	}
	// Only a fingerprint with more findings than before has new ones.
	grown := map[fingerprint][]report.Finding{}
	for index, key := range keys {
		if counts[key] > known[key].Count || !settings.CanSilence(key.Code) {
			grown[key] = append(grown[key], findings[index])
		}
	}
	if len(grown) == 0 {
		return nil
	}
	verdicts := make(map[fingerprint][]*report.Finding, len(grown))
	for key, alike := range grown {
		verdicts[key] = known[key].newOnes(alike)
	}
	var fresh []report.Finding
	for _, key := range keys {
		waiting := verdicts[key]
		if len(waiting) == 0 {
			continue
		}
		if waiting[0] != nil {
			fresh = append(fresh, *waiting[0])
		}
		verdicts[key] = waiting[1:]
	}
	return fresh
}

// newOnes returns, for each of some findings with the tally's fingerprint, the finding to report, or nil for an old one.
func (t tally) newOnes(alike []report.Finding) []*report.Finding {
	if !settings.CanSilence(alike[0].Code) {
		t = tally{}
	}
	isOld := t.recognize(alike)
	anOldOne := slices.Index(isOld, true)
	fresh := make([]*report.Finding, len(alike))
	for index, f := range alike {
		if isOld[index] {
			continue
		}
		if anOldOne >= 0 {
			note := fmt.Sprintf("the baseline has %s like this, and now there are more", report.Counted(t.Count, "finding"))
			f.Diagnostic = f.See(alike[anOldOne].Span, note)
		}
		fresh[index] = &f
	}
	return fresh
}

// Record makes findings a transformer's entries, and returns how many it took. Paths are the real ones of the files that the run
// has seen. The entries of any other file stay while it exists, since another platform or target can have it.
func (b *Baseline) Record(tool string, findings []report.Finding, paths []string) (recorded int) {
	alike := map[fingerprint][]report.Finding{}
	isSeen := map[string]bool{"": true}
	for _, path := range paths {
		isSeen[b.nameOf(path)] = true
	}
	for index, key := range b.fingerprintsOf(findings) {
		if settings.CanSilence(key.Code) {
			alike[key] = append(alike[key], findings[index])
			isSeen[key.Path] = true
			recorded++
		}
	}
	now := entries{}
	for key, group := range alike {
		now[key] = tallyOf(group)
	}
	for key, old := range b.tools[tool] {
		if isSeen[key.Path] {
			continue
		}
		_, err := os.Stat(filepath.Join(b.dir, filepath.FromSlash(key.Path)))
		if err == nil {
			now[key] = old
		}
	}
	b.tools[tool] = now
	return recorded
}

// Write writes the baseline in order and with an entry a line, so that its diffs are small and merge well.
// It leaves the errors of out to whoever flushes it.
func (b *Baseline) Write(out *bufio.Writer) {
	fmt.Fprintf(out, "{\n  \"version\": %d,\n  \"findings\": {", baselineVersion)
	for index, tool := range slices.Sorted(maps.Keys(b.tools)) {
		fmt.Fprintf(out, "%s\n    %s: [", commaBefore(index), oneLineJSON(tool))
		keys := slices.SortedFunc(maps.Keys(b.tools[tool]), func(a, b fingerprint) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Offset, b.Offset))
		})
		for index, key := range keys {
			fmt.Fprintf(out, "%s\n      %s", commaBefore(index), oneLineJSON(entry{key, b.tools[tool][key]}))
		}
		fmt.Fprint(out, "\n    ]")
	}
	fmt.Fprint(out, "\n  }\n}\n")
}

func commaBefore(index int) string {
	if index == 0 {
		return ""
	}
	return ","
}

func oneLineJSON[T string | entry](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and numbers can always be written
	return strings.TrimSuffix(text.String(), "\n")
}

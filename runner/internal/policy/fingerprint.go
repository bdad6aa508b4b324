package policy

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/report"
)

// maxCodeSize is how many bytes of a line of code an entry keeps. It is part of the baseline's format.
const maxCodeSize = 200

// A fingerprint is what a baseline knows a finding by. It has no line number and no white space, so lines
// can move and be formatted, and no message, so a later release can word it better.
type fingerprint struct {
	// Path has slashes. A finding without a place has none, and its message for a Text.
	Path string    `json:"path"`
	Code diag.Code `json:"code"`
	// Text is the line without its white space, and Offset is where the finding starts in that.
	Text   string `json:"text"`
	Offset int    `json:"offset"`
}

func (b *Baseline) fingerprintsOf(findings []report.Finding) []fingerprint {
	keys := make([]fingerprint, len(findings))
	names := map[*source.File]string{nil: ""}
	for index, f := range findings {
		file := f.Span.File
		name, isKnown := names[file]
		if !isKnown {
			name = b.nameOf(file.Path)
			names[file] = name
		}
		keys[index] = fingerprintOf(f.Diagnostic, name)
	}
	return keys
}

// fingerprintOf takes the name that the diagnostic's file has in the baseline.
func fingerprintOf(d diag.Diagnostic, name string) fingerprint {
	if d.Span.File == nil {
		return fingerprint{Code: d.Code, Text: compact(d.Message)}
	}
	position := d.Span.Position()
	line := d.Span.File.Line(position.Line)
	before := line[:min(position.Column-1, len(line))]
	return fingerprint{name, d.Code, compact(line), len(compact(before))}
}

// compact returns the start of a text without its white space, as valid UTF-8.
func compact(text string) string {
	var kept strings.Builder
	kept.Grow(min(len(text), maxCodeSize))
	for _, r := range text {
		if kept.Len() >= maxCodeSize {
			break
		}
		if !unicode.IsSpace(r) {
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// A tally is what a baseline has of the findings with one fingerprint.
type tally struct {
	Count int `json:"count"`
	// Above has a hash of the line above each, with spaces between them. It never makes a finding new:
	// it only tells which are the new ones, once there are more than Count.
	Above string `json:"above,omitempty"`
}

func tallyOf(alike []report.Finding) tally {
	hashes := make([]string, len(alike))
	for index, f := range alike {
		hashes[index] = hashOfLineAbove(f.Span)
	}
	slices.Sort(hashes)
	return tally{len(alike), strings.TrimSpace(strings.Join(hashes, " "))}
}

// hashOfLineAbove passes over blank lines. It returns "" if there is no other.
func hashOfLineAbove(at source.Span) string {
	if at.File == nil {
		return ""
	}
	for line := at.Position().Line - 1; line >= 1; line-- {
		text := compact(at.File.Line(line))
		if text != "" {
			return fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE([]byte(text))))
		}
	}
	return ""
}

// recognize reports for each of some findings with the tally's fingerprint whether it is an old one.
// Up to Count are: first those that still have the same line above them, and then the earliest.
func (t tally) recognize(alike []report.Finding) []bool {
	isOld := make([]bool, len(alike))
	left := t.Count
	if left > 0 && len(alike) > left {
		unmatched := map[string]int{}
		for hash := range strings.FieldsSeq(t.Above) {
			unmatched[hash]++
		}
		for index, f := range alike {
			hash := hashOfLineAbove(f.Span)
			if left > 0 && unmatched[hash] > 0 {
				unmatched[hash]--
				isOld[index] = true
				left--
			}
		}
	}
	for index := range isOld {
		if left > 0 && !isOld[index] {
			isOld[index] = true
			left--
		}
	}
	return isOld
}

package report

import (
	"bufio"
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/explain"
)

// The types below are the part of SARIF 2.1.0 that ex writes, under the standard's names.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool       tool     `json:"tool"`
		ColumnKind string   `json:"columnKind"`
		Results    []result `json:"results"`
	}
	tool struct {
		Driver toolComponent `json:"driver"`
	}
	toolComponent struct {
		Name    string                `json:"name"`
		Version string                `json:"version,omitempty"`
		Rules   []reportingDescriptor `json:"rules"`
	}
	reportingDescriptor struct {
		ID               string  `json:"id"`
		ShortDescription message `json:"shortDescription,omitzero"`
		FullDescription  message `json:"fullDescription,omitzero"`
		Help             message `json:"help,omitzero"`
	}
	message struct {
		Text string `json:"text"`
	}
	result struct {
		RuleID           string          `json:"ruleId"`
		RuleIndex        int             `json:"ruleIndex"`
		Level            string          `json:"level"`
		Message          message         `json:"message"`
		Locations        []sarifLocation `json:"locations"`
		RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
		Fixes            []sarifFix      `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		ID               int              `json:"id,omitempty"`
		PhysicalLocation physicalLocation `json:"physicalLocation,omitzero"`
		Message          message          `json:"message,omitzero"`
	}
	physicalLocation struct {
		ArtifactLocation artifactLocation `json:"artifactLocation"`
		Region           region           `json:"region,omitzero"`
	}
	artifactLocation struct {
		URI       string `json:"uri"`
		URIBaseID string `json:"uriBaseId,omitempty"`
	}
	region struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description     message          `json:"description,omitzero"`
		ArtifactChanges []artifactChange `json:"artifactChanges"`
	}
	artifactChange struct {
		ArtifactLocation artifactLocation `json:"artifactLocation"`
		Replacements     []replacement    `json:"replacements"`
	}
	replacement struct {
		DeletedRegion   region          `json:"deletedRegion"`
		InsertedContent artifactContent `json:"insertedContent,omitzero"`
	}
	artifactContent struct {
		Text string `json:"text"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (r Report) writeSARIF(out *bufio.Writer) error {
	w := sarifWriter{Report: r}
	driver := toolComponent{Name: "ex " + r.Tool, Version: r.Version, Rules: []reportingDescriptor{}}
	ruleIndices := map[diag.Code]int{}
	for _, f := range r.Findings {
		_, known := ruleIndices[f.Code]
		if !known {
			ruleIndices[f.Code] = len(driver.Rules)
			driver.Rules = append(driver.Rules, ruleOf(f.Code))
		}
	}
	run := sarifRun{Tool: tool{driver}, ColumnKind: "utf16CodeUnits", Results: []result{}}
	log := sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}}
	return encodeWithList(out, log, r.Findings, func(f Finding) result { return w.resultOf(f, ruleIndices[f.Code]) })
}

func ruleOf(code diag.Code) reportingDescriptor {
	page, _ := explain.Find(string(code)) // a user's own code has none
	return reportingDescriptor{
		ID:               string(code),
		ShortDescription: messageOf(page.Title),
		FullDescription:  messageOf(page.Why),
		Help:             messageOf(strings.Join(page.Fixes, "\n")),
	}
}

// messageOf keeps text from being read as a placeholder, {0}, or as a link, [text](target).
func messageOf(text string) message {
	text = strings.ReplaceAll(text, "{", "{{")
	text = strings.ReplaceAll(text, "}", "}}")
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return message{text}
}

// A sarifWriter turns findings into results.
type sarifWriter struct {
	Report
	// last is the place whose column was worked out last. Counting goes on from there, so that a long line
	// with many findings is not counted again for each.
	last struct {
		file                 *source.File
		line, offset, column int
	}
}

func (w *sarifWriter) resultOf(f Finding, ruleIndex int) result {
	// GitHub refuses a result that has no location, so one without a place is about the target.
	at := physicalLocation{ArtifactLocation: w.artifactOf(w.Target)}
	if f.Span.File != nil {
		at = w.placeOf(f.Span)
	}
	made := result{
		RuleID:    string(f.Code),
		RuleIndex: ruleIndex,
		Level:     f.severity(),
		Message:   messageOf(fullText(f.Diagnostic)),
		Locations: []sarifLocation{{PhysicalLocation: at}},
	}
	for index, note := range f.Related {
		related := sarifLocation{ID: index + 1, PhysicalLocation: w.placeOf(note.Span), Message: messageOf(note.Message)}
		made.RelatedLocations = append(made.RelatedLocations, related)
	}
	if len(f.Edits) > 0 {
		made.Fixes = []sarifFix{w.fixOf(explain.Complete(f.Diagnostic))}
	}
	return made
}

func (w *sarifWriter) fixOf(d diag.Diagnostic) sarifFix {
	var fix sarifFix
	if len(d.Fixes) > 0 {
		fix.Description = messageOf(d.Fixes[0])
	}
	edits := slices.Clone(d.Edits)
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Compare(b.Span) })
	for _, e := range edits {
		at := w.placeOf(e.Span)
		count := len(fix.ArtifactChanges)
		if count == 0 || fix.ArtifactChanges[count-1].ArtifactLocation != at.ArtifactLocation {
			fix.ArtifactChanges = append(fix.ArtifactChanges, artifactChange{ArtifactLocation: at.ArtifactLocation})
		}
		change := &fix.ArtifactChanges[len(fix.ArtifactChanges)-1]
		change.Replacements = append(change.Replacements, replacement{at.Region, artifactContent{e.Text}})
	}
	return fix
}

func (w *sarifWriter) placeOf(span source.Span) physicalLocation {
	if span.File == nil {
		return physicalLocation{}
	}
	var bounds region
	bounds.StartLine, bounds.StartColumn = w.positionOf(span.File, span.Start)
	bounds.EndLine, bounds.EndColumn = w.positionOf(span.File, max(span.Start, span.End))
	return physicalLocation{w.artifactOf(span.File.Path), bounds}
}

// positionOf returns a line, and a column that counts UTF-16 code units.
func (w *sarifWriter) positionOf(file *source.File, offset uint32) (line, column int) {
	position := file.Position(offset)
	last := &w.last
	end := min(int(offset), len(file.Text))
	if last.file != file || last.line != position.Line {
		last.file = file
		last.line = position.Line
		last.offset = int(file.LineStarts()[position.Line-1])
		last.column = 1
	}
	if end >= last.offset {
		last.column += codeUnits(file.Text[last.offset:end])
	} else {
		last.column -= codeUnits(file.Text[end:last.offset])
	}
	last.offset = end
	return position.Line, max(last.column, 1)
}

func codeUnits(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// artifactOf names a file from the current folder, which is taken for the root of the sources, if it lies under that.
func (w *sarifWriter) artifactOf(path string) artifactLocation {
	path = w.Here.Shorten(path)
	address := url.URL{Path: cmp.Or(filepath.ToSlash(path), ".")}
	if !filepath.IsAbs(path) {
		return artifactLocation{URI: address.String(), URIBaseID: "%SRCROOT%"}
	}
	address.Scheme = "file"
	address.Path = "/" + strings.TrimPrefix(address.Path, "/") // C:/a is /C:/a
	return artifactLocation{URI: address.String()}
}

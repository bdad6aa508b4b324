package lsp

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/internal/gitcache"
	"ex/internal/report"
)

// A display is all that is shown in one file.
type display struct {
	// found is known at each keystroke. late takes whole projects to find, and so a pause.
	found, late []report.Finding
	// inactive are the branches that config leaves out.
	inactive []source.Span
	config   module.Config
}

func (d display) all() []report.Finding { return withoutRepeats(slices.Concat(d.found, d.late), nil) }

// A publisher remembers what the editor shows, so that only changes are sent.
type publisher struct {
	mutex sync.Mutex
	// shown is keyed by path. It has the open documents, and the other files that have diagnostics.
	shown map[string]publication
	said  map[string]bool
	// faults are what is wrong with the projects' settings.
	faults map[string]bool
}

type publication struct {
	params *protocol.PublishDiagnosticsParams
	late   []report.Finding
}

func newPublisher() *publisher {
	return &publisher{shown: map[string]publication{}, said: map[string]bool{}}
}

func (p *publisher) paths() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Collect(maps.Keys(p.shown))
}

// replace records what a file shows now, and returns what it showed before, or nil.
func (p *publisher) replace(path string, now publication) *protocol.PublishDiagnosticsParams {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.shown[path].params
	if now.params.Version.IsZero() && len(now.params.Diagnostics) == 0 {
		delete(p.shown, path)
	} else {
		p.shown[path] = now
	}
	return before
}

// lateMovedTo returns the late diagnostics that were last shown in a file, as far as they lie outside of what has been
// edited since. Without them, a lint would blink at each keystroke.
func (p *publisher) lateMovedTo(file *source.File) []report.Finding {
	p.mutex.Lock()
	late := p.shown[file.Path].late
	p.mutex.Unlock()
	if len(late) == 0 || late[0].Span.File.Text == file.Text {
		return late
	}
	before := late[0].Span.File.Text
	head, tail := commonEnds(before, file.Text)
	shift := uint32(len(file.Text) - len(before)) // it wraps around if the text has shrunk, and so does adding it
	var moved []report.Finding
	for _, d := range late {
		span := d.Span
		switch {
		case int(span.End) < head:
			span = file.Span(span.Start, span.End)
		case int(span.Start) > len(before)-tail:
			span = file.Span(span.Start+shift, span.End+shift)
		default:
			continue
		}
		moved = append(moved, report.Finding{Diagnostic: diag.Diagnostic{Code: d.Code, Span: span, Message: d.Message}, IsError: d.IsError})
	}
	return moved
}

// commonEnds returns how many bytes two texts share at their start, and how many of the rest at their end.
func commonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// publish sends a file's display, unless the editor has it or the snapshot is stale.
// A failure to send means that the connection is gone, which ends the session.
func (r *request) publish(path string, shown display) {
	params := &protocol.PublishDiagnosticsParams{URI: r.uriOf(path), Diagnostics: r.diagnosticsOf(shown)}
	if document := r.snapshot.Document(path); document != nil {
		params.Version.Set(document.Version)
	}
	if r.snapshot.Context().Err() != nil || r.isShutDown.Load() {
		return
	}
	before := r.publisher.replace(path, publication{params, shown.late})
	if before != nil && before.URI != params.URI {
		_ = r.client.PublishDiagnostics(r.life, &protocol.PublishDiagnosticsParams{URI: before.URI, Diagnostics: []protocol.Diagnostic{}})
	}
	if !reflect.DeepEqual(before, params) {
		_ = r.client.PublishDiagnostics(r.life, params)
	}
}

// replaceFaults records what is wrong with the settings now, and returns what was not wrong before.
func (p *publisher) replaceFaults(now map[string]bool) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.faults
	p.faults = now
	return slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(fault string) bool { return before[fault] })
}

// isNews reports whether a message has not been said yet, and takes it that it will be now.
func (p *publisher) isNews(message string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	isSaid := p.said[message]
	p.said[message] = true
	return !isSaid
}

// logOnce logs a fault that has no place to be shown at.
func (r *request) logOnce(message string) {
	if r.publisher.isNews(message) {
		r.log(protocol.MessageTypeWarning, "%s", message)
	}
}

func (r *request) diagnosticsOf(shown display) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	for _, d := range shown.all() {
		all = append(all, r.diagnosticOf(d))
	}
	for _, branch := range shown.inactive {
		all = append(all, protocol.Diagnostic{
			Range: r.rangeOf(branch), Severity: protocol.DiagnosticSeverityHint, Source: protocol.NewOptional("ex"),
			Message: protocol.String("not compiled for " + shown.config.String()),
			Tags:    protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary),
		})
	}
	return all
}

func (r *request) diagnosticOf(d report.Finding) protocol.Diagnostic {
	if isUnfetched(d) {
		d.Message = withoutFlags(d.Message)
		d.Fixes = []string{"choose the quick fix, or run `ex run check` once"}
	}
	converted := protocol.Diagnostic{
		Range: r.rangeOf(d.Span), Severity: protocol.DiagnosticSeverityWarning, Source: protocol.NewOptional("ex"),
		Code: protocol.String(d.Code), Message: protocol.String(d.Message),
	}
	if d.IsError {
		converted.Severity = protocol.DiagnosticSeverityError
	}
	relate := func(at source.Span, message string) {
		if at.File != nil && message != "" {
			note := protocol.DiagnosticRelatedInformation{Location: r.locationOf(at), Message: message}
			converted.RelatedInformation = append(converted.RelatedInformation, note)
		}
	}
	relate(d.Span, d.Why)
	for _, fix := range d.Fixes {
		relate(d.Span, fix)
	}
	for _, note := range d.Related {
		relate(note.Span, note.Message)
	}
	return converted
}

// withoutFlags rewords a message that speaks of a flag which the user of an editor cannot give, or has not given.
func withoutFlags(message string) string {
	return strings.NewReplacer(
		gitcache.ErrNotCached.Error(), "it is not in the cache, and an editor fetches nothing unasked",
		", which needs --include-libs", "",
	).Replace(message)
}

// isUnfetched reports whether a diagnostic is about a remote module that is not in the cache.
func isUnfetched(d report.Finding) bool {
	return strings.HasSuffix(d.Message, gitcache.ErrNotCached.Error())
}

// Package report writes a comparison for people and for programs.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"ex/compiler/source"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
)

// A Report is the changes since one release.
type Report struct {
	// against is the release as the user has named it.
	against string
	changes []*compare.Change
	// oldPlace returns a place of that release as it is shown.
	oldPlace func(source.Span) source.Span
	folder   source.Folder
	labels   listing.Labels
}

// New returns a report of changes that are in the order of [compare.Comparison].
func New(against string, changes []*compare.Change, oldPlace func(source.Span) source.Span) *Report {
	return &Report{against, changes, oldPlace, source.CurrentFolder(), listing.Labels{}}
}

// count returns how many changes have a verdict.
func (r *Report) count(verdict compare.Verdict) (count int) {
	for _, change := range r.changes {
		if change.Verdict == verdict {
			count++
		}
	}
	return count
}

// Summary is a sentence with the numbers of changes, and one with the version that is due.
func (r *Report) Summary() string {
	if len(r.changes) == 0 {
		return "The API has not changed since " + r.against + ". " + r.versionDue()
	}
	var counts []string
	for verdict, words := range slices.Backward([]string{"compatible", "in values or layout", "breaking"}) {
		if count := r.count(compare.Verdict(verdict)); count > 0 {
			counts = append(counts, strconv.Itoa(count)+" "+words)
		}
	}
	return "Changes since " + r.against + ": " + strings.Join(counts, ", ") + ". " + r.versionDue()
}

func (r *Report) versionDue() string {
	bump := compare.BumpFor(r.changes)
	if next := nextVersion(r.against, bump); next != "" {
		return fmt.Sprintf("Version bump: %s, to %s.", bump, next)
	}
	return fmt.Sprintf("Version bump: %s.", bump)
}

// nextVersion returns the version after a name such as `v1.2` or `1.2.3`, or "" if the name is no released version.
// Before 1.0, as in Cargo and npm, each bump raises the next lower part: a break leads from 0.5.6 to 0.6.0.
func nextVersion(name string, bump compare.Bump) string {
	digits := strings.TrimPrefix(name, "v")
	version := semver.Canonical("v" + digits)
	if version == "" || semver.Prerelease(version) != "" || name == digits && !strings.Contains(name, ".") {
		return ""
	}
	var parts [3]int
	for index, part := range strings.Split(version[1:], ".") {
		number, err := strconv.Atoi(part)
		if err != nil {
			return ""
		}
		parts[index] = number
	}
	raised := int(compare.Major - bump)
	if parts[0] == 0 {
		raised = min(raised+1, len(parts)-1)
	}
	parts[raised]++
	clear(parts[raised+1:])
	return fmt.Sprintf("%s%d.%d.%d", strings.TrimSuffix(name, digits), parts[0], parts[1], parts[2])
}

// headline returns `removed function`.
func headline(change *compare.Change) string {
	return change.Action.String() + " " + change.Entry().Kind.String()
}

// platforms returns the configurations that a change is limited to, or "".
func (r *Report) platforms(change *compare.Change) string { return r.labels.Of(change.Condition) }

// declarationOf returns an entry as its source has it, or else as it is listed.
func (r *Report) declarationOf(e *listing.Entry) string {
	if e.Symbol != nil {
		return e.Symbol.Signature().String()
	}
	return e.Line(r.labels)
}

func (r *Report) position(at source.Span) source.Position {
	position := at.Position()
	position.Path = r.folder.Shorten(position.Path)
	return position
}

// isSaid reports whether a change has no more reason than its headline gives.
func isSaid(change *compare.Change) bool {
	isBare := change.Action == compare.Added && change.Verdict == compare.Compatible || change.Action == compare.Deprecated
	return isBare && compare.ClassOf(change.Entry()) != compare.Impls
}

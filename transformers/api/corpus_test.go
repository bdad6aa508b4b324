package api

// This file holds the reports to real releases: the old release's libraries and tests are the clients of the new one.

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
	"ex/internal/gitcache"
)

// TestErrorsOfOldClientsTraceToBreakingChanges upgrades some libraries, with all that they import, in an old release.
// With -v it says how many of the resulting errors the written rules mend.
func TestErrorsOfOldClientsTraceToBreakingChanges(t *testing.T) {
	corpus := corpustest.Dir(t)
	if testing.Short() {
		t.Skip("it reads whole releases")
	}
	const basics = "std fs json"
	for _, step := range []struct{ from, to, libraries string }{
		{"v0.5.6", "v0.5.7", basics}, {"v0.5.7", "v0.5.9", basics}, {"v0.5.9", "HEAD", basics}, {"v0.5.6", "HEAD", basics},
		// The steps above rename and move nothing. These do, and a step back removes much.
		{"v0.0.32", "v0.4.0", basics}, {"v0.4.0", "v0.5.0", basics}, {"v0.5.6", "HEAD", "net md"}, {"HEAD", "v0.5.6", basics},
	} {
		t.Run(step.libraries+" from "+step.from+" to "+step.to, func(t *testing.T) {
			u := newUpgrade(t, corpus, step.from, step.to, strings.Fields(step.libraries))
			caused := u.newErrors(t)
			for _, key := range slices.Sorted(maps.Keys(caused)) {
				if !u.traces(t, caused[key]) {
					t.Errorf("no breaking change explains %s: %s", key, caused[key].Message)
				}
			}
			u.migrate(t, caused)
			left := u.newErrors(t)
			if len(left) > len(caused) {
				t.Errorf("the rules have made %d errors of %d", len(left), len(caused))
			}
			t.Logf("%d declarations break, clients get %d errors, and the rules mend %d", len(u.broken), len(caused), len(caused)-len(left))
		})
	}
}

// An upgrade is an old release, and a copy of it in which some libraries are those of a new one.
type upgrade struct {
	old, mixed string
	upgraded   []string
	// broken has the names in breaking changes, and rules the paths of the files that were written for them.
	broken map[string]bool
	rules  []string
	// known has the errors that the clients had anyway, and oldContexts are those that found them.
	known       map[string]diag.Diagnostic
	oldContexts []*compiler.TransformerContext
}

func newUpgrade(t *testing.T, corpus, from, to string, libraries []string) *upgrade {
	u := &upgrade{old: checkOut(t, corpus, from), mixed: checkOut(t, corpus, from), broken: map[string]bool{}}
	current := checkOut(t, corpus, to)
	u.upgraded = withImports(t, libsOf(current), libraries)
	for _, name := range u.upgraded {
		library, old := filepath.Join(libsOf(current), name), filepath.Join(libsOf(u.old), name)
		must(t, os.RemoveAll(filepath.Join(libsOf(u.mixed), name)))
		must(t, os.CopyFS(filepath.Join(libsOf(u.mixed), name), os.DirFS(library)))
		if _, err := os.Stat(old); err != nil {
			continue
		}
		rules := filepath.Join(current, name+".toml")
		u.rules = append(u.rules, rules)
		result := extest.RunIn(t, New(), current, library, "--libs", libsOf(current), "--offline", "--against", old, "--write-rules", rules, "--format", "json")
		for _, c := range changesIn(t, result) {
			if c.Verdict == "breaking" {
				u.broken[c.Name] = true
			}
			if c.Verdict == "breaking" && c.Action == "added" { // clients name only its owner
				u.broken[c.Name[:strings.LastIndex(c.Name, "::")]] = true
			}
		}
	}
	u.known, u.oldContexts = u.clientErrors(t, u.old)
	return u
}

func libsOf(release string) string { return filepath.Join(release, "libs") }

// checkOut returns a folder with a release's libs and tests, and a module `all` that imports every library.
func checkOut(t testing.TB, corpus, ref string) string {
	archive, err := gitcache.Command{Dir: corpus, Args: []string{"archive", "--format=zip", "-0", ref + ":lang", "libs", "tests"}}.Run(t.Context())
	if err != nil {
		t.Skipf("the corpus lacks %s: %v", ref, err)
	}
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	must(t, err)
	manifests, err := fs.Glob(files, "libs/*/chemical.mod")
	must(t, err)
	all := []string{"-- all/chemical.mod --", "module all"}
	for _, manifest := range manifests {
		all = append(all, "import "+filepath.Base(filepath.Dir(manifest)))
	}
	dir := extest.Unpack(t, strings.Join(all, "\n"))
	must(t, os.CopyFS(dir, files))
	// No edit is made while a module is missing, so the tests do without those that would be fetched.
	manifests, err = fs.Glob(files, "tests/*/chemical.mod")
	must(t, err)
	for _, manifest := range manifests {
		path := filepath.Join(dir, manifest)
		lines := slices.DeleteFunc(strings.Split(read(t, path), "\n"), func(line string) bool { return strings.Contains(line, "github.com") })
		must(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o666))
	}
	return dir
}

// withImports returns some libraries and those that they import, each after its imports.
func withImports(t *testing.T, libs string, names []string) (all []string) {
	for _, name := range names {
		for _, m := range contextFor(t, filepath.Join(libs, name), libs).Graph().Modules {
			if filepath.Dir(m.Dir) == libs && !slices.Contains(all, filepath.Base(m.Dir)) {
				all = append(all, filepath.Base(m.Dir))
			}
		}
	}
	return all
}

// clientErrors returns the errors outside the upgraded libraries, in any configuration, by file, line and code.
func (u *upgrade) clientErrors(t *testing.T, release string) (found map[string]diag.Diagnostic, contexts []*compiler.TransformerContext) {
	found = map[string]diag.Diagnostic{}
	for _, target := range []string{"all", "tests"} {
		ctx := contextFor(t, filepath.Join(release, target), libsOf(release))
		contexts = append(contexts, ctx)
		findings, err := ctx.View().Diagnostics(ctx.View().Files())
		must(t, err)
		for _, finding := range findings {
			if finding.Span.File == nil || !finding.Code.IsError() {
				continue
			}
			path, _ := filepath.Rel(release, finding.Span.File.Path)
			parts := strings.Split(filepath.ToSlash(path), "/")
			if parts[0] != "libs" || !slices.Contains(u.upgraded, parts[1]) {
				found[fmt.Sprintf("%s:%d %s", path, finding.Span.Position().Line, finding.Code)] = finding.Diagnostic
			}
		}
	}
	return found, contexts
}

func (u *upgrade) newErrors(t *testing.T) map[string]diag.Diagnostic {
	found, _ := u.clientErrors(t, u.mixed)
	maps.DeleteFunc(found, func(key string, _ diag.Diagnostic) bool { return u.known[key].Code != "" })
	return found
}

// traces reports whether the statement with an error used, in the old release, a declaration that is said to break.
func (u *upgrade) traces(t *testing.T, fault diag.Diagnostic) bool {
	path := u.old + strings.TrimPrefix(fault.Span.File.Path, u.mixed)
	for _, ctx := range u.oldContexts {
		for _, file := range ctx.View().Files() {
			if file.Tree.File.Path != path {
				continue
			}
			statement := statementAround(file.Tree.NodeAt(fault.Span.Start))
			readings, err := ctx.View().ReadingsAt([]syntax.Node{statement})
			must(t, err)
			for _, reading := range readings[0] {
				for reference := range reading.File.ReferencesIn(statement) {
					if u.isBroken(reference.Symbol) || u.isBroken(reference.Symbol.Type.Named()) {
						return true
					}
				}
			}
		}
	}
	return false
}

func statementAround(node syntax.Node) syntax.Node {
	for node.Parent().Exists() && node.Parent().Kind() != syntax.KindBlock && !node.Kind().IsDeclaration() {
		node = node.Parent()
	}
	return node
}

// isBroken reports whether a symbol is said to break, or the type that it is a member of.
func (u *upgrade) isBroken(symbol *model.Symbol) bool {
	for ; symbol != nil && symbol.File != nil; symbol = symbol.Parent {
		if u.broken[symbol.File.Module.ID+":"+strings.Join(symbol.Path(), "::")] {
			return true
		}
	}
	return false
}

// migrate applies the rules to each module that has one of some errors.
func (u *upgrade) migrate(t *testing.T, faults map[string]diag.Diagnostic) {
	clients := map[string]bool{}
	for _, fault := range faults {
		clients[filepath.Dir(fault.Span.File.Path)] = true
	}
	modules := map[string]bool{}
	for folder := range clients {
		modules[contextFor(t, folder, libsOf(u.mixed)).Job().Target] = true
	}
	for _, target := range slices.Sorted(maps.Keys(modules)) {
		for _, rules := range u.rules {
			ctx := contextFor(t, target, libsOf(u.mixed))
			if err := applyRules(t, ctx, rules, edit.Options{Partial: true}); err != nil {
				t.Logf("%s on %s: %v", filepath.Base(rules), target, err)
			}
		}
	}
}

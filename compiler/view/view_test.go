package view_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// stores has a call that means another method under each value of `test`, though only `release` stands around it.
const stores = `-- chemical.mod --
application app
source "src"
source "real" if !test
source "fake" if test
-- real/a.ch --
struct Disk { func flush(&self) {} }
func store() : Disk { return Disk {} }
-- fake/a.ch --
struct Memory { func flush(&self) {} }
func store() : Memory { return Memory {} }
-- src/a.ch --
func finish() { comptime if(def.release) { store().flush() } }
`

func usesOf(all *view.View, name string) []string {
	var described []string
	for _, use := range must(all.Uses(must(all.Find(name)).Symbol)) {
		described = append(described, fmt.Sprintf("%s in %s if %s", use.Role, use.File.Name, use.Condition))
	}
	slices.Sort(described)
	return described
}

func TestAUseHasTheConditionUnderWhichItMeansTheSymbol(t *testing.T) {
	all := extest.Load(t, stores, "--target", "linux").View()
	for name, want := range map[string][]string{
		"Disk::flush":   {"call in src/a.ch if release and not test", "definition in real/a.ch if not test"},
		"Memory::flush": {"call in src/a.ch if release and test", "definition in fake/a.ch if test"},
		"store":         {"call in src/a.ch if release", "definition in fake/a.ch if test", "definition in real/a.ch if not test"},
	} {
		if got := usesOf(all, name); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestStandInsAreOneSymbol(t *testing.T) {
	all := extest.Load(t, stores, "--target", "linux").View()
	var got []string
	for _, symbol := range must(all.Symbols(all.Files())) {
		got = append(got, fmt.Sprintf("%s %d [%s]", symbol.Declarations[0].Name, len(symbol.Declarations), symbol.Condition))
	}
	want := []string{"Disk 1 [not test]", "flush 1 [not test]", "store 2 []", "finish 1 []", "Memory 1 [test]", "flush 1 [test]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAConstantCanDecideABranch(t *testing.T) {
	all := extest.Load(t, `-- chemical.mod --
module app
source "."
-- a.ch --
comptime const LEGACY = def.windows && !def.is64Bit
if(LEGACY) { func narrow() {} } else { func wide() {} }
`, "--target", "linux").View()
	for name, want := range map[string]string{"narrow": "win32", "wide": "not win32"} {
		if got := must(all.Find(name)).Condition.String(); got != want {
			t.Errorf("%s exists if %s, want %s", name, got, want)
		}
	}
}

func TestAScriptsOwnFlagCanBeOffToo(t *testing.T) {
	all := extest.Load(t, `-- build.lab --
func build(ctx : *mut AppBuildContext) {
    const job = ctx.build_exe("app")
    ctx.set_environment_testing(job, true)
    ctx.add_module(job, ctx.chemical_dir_module("", "app", "a.ch", std::span<*mut Module>()))
}
-- a.ch --
func real() {}
func run() { comptime if(!def.test) { real() } }
`, "--target", "linux").View()
	if got, want := usesOf(all, "real"), []string{"call in a.ch if not test", "definition in a.ch if "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPastTheLimitTheViewSaysSo(t *testing.T) {
	var body strings.Builder
	for name := range strings.FieldsSeq("windows is64Bit release clang test cbi lsp client server js") {
		fmt.Fprintf(&body, "comptime if(def.%s) { helper() }\n", name)
	}
	ctx := extest.Load(t, "-- chemical.mod --\nmodule app\nsource \".\"\n-- a.ch --\nfunc helper() {}\nfunc tangle() {\n"+body.String()+"}\n")
	_, err := ctx.View().Uses(must(ctx.View().Find("helper")).Symbol)
	if !errors.Is(err, view.ErrTooManyConfigurations) || !strings.Contains(err.Error(), "a.ch:2:1") {
		t.Errorf("got the error %v", err)
	}
	ctx.Configurations()
	if found := ctx.Diagnostics(); len(found) != 1 || found[0].Code != compiler.TooManyConfigurations {
		t.Errorf("got %v", found)
	}
}

// A probe is a macro that notes each check of a body that holds it.
type probe struct {
	macro.Call
	mutex   sync.Mutex
	checked []string
	onCheck func()
}

func (*probe) Name() string { return "probe" }

func (p *probe) Resolve(checker macro.Checker, use syntax.Node) *model.Type {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.checked = append(p.checked, checker.File().Enclosing(use).Name)
	if p.onCheck != nil {
		p.onCheck()
	}
	return nil
}

func loadWithProbe(run context.Context, t *testing.T, archive string, p *probe) *compiler.TransformerContext {
	job := extest.Load(t, archive).Job()
	job.Macros = []macro.Macro{p}
	return must(compiler.NewContext(run, job))
}

func TestABodyIsCheckedWhenAQuestionNeedsIt(t *testing.T) {
	p := new(probe)
	ctx := loadWithProbe(t.Context(), t, `-- chemical.mod --
module app
source "a.ch"
import lib
-- a.ch --
func first() { #probe() }
func second() { #probe() }
-- libs/lib/chemical.mod --
module lib
source "."
-- libs/lib/a.ch --
public func library() { #probe() }
`, p)
	expect := func(when string, want ...string) {
		t.Helper()
		slices.Sort(p.checked)
		if !slices.Equal(p.checked, want) {
			t.Errorf("%s, these are checked: %v", when, p.checked)
		}
	}
	second := must(ctx.Analyze().Find("second"))
	expect("for the symbols")
	for range second.File.ReferencesIn(second.Node()) {
		continue
	}
	expect("for the names in one function", "second")
	ctx.Diagnostics()
	expect("for the diagnostics", "first", "second")
	ctx.Analyze().Diagnostics()
	expect("for those of the libraries too", "first", "library", "second")
}

func TestCheckingStopsWhenTheRunIsCancelled(t *testing.T) {
	const functions = 20_000
	var text strings.Builder
	for index := range functions {
		fmt.Fprintf(&text, "func f%d() { #probe() }\n", index)
	}
	run, cancel := context.WithCancel(t.Context())
	p := &probe{onCheck: cancel}
	ctx := loadWithProbe(run, t, "-- chemical.mod --\nmodule app\nsource \".\"\n-- a.ch --\n"+text.String(), p)
	ctx.Analyze().Diagnostics()
	if len(p.checked) == 0 || len(p.checked) > functions/2 {
		t.Errorf("%d of %d bodies were checked", len(p.checked), functions)
	}
	if _, err := ctx.View().Readings(ctx.View().Files()); !errors.Is(err, context.Canceled) {
		t.Errorf("the view gives the error %v", err)
	}
}

func TestTheLimitOfSuggestionsHoldsForAWholeFile(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- chemical.mod --\napplication app\nsource \"src\"\n-- src/a.ch --\nconst count = 1\n")
	for index := range 30 {
		fmt.Fprintf(&archive, "func f%d() : int { return cuont }\n", index)
	}
	all := extest.Load(t, archive.String()).View()
	findings := must(all.Diagnostics(all.OwnFiles()))
	if len(findings) != 30 {
		t.Fatalf("got %d findings, want 30", len(findings))
	}
	for index, finding := range findings {
		isSuggested := slices.Contains(finding.Fixes, "did you mean `count`?")
		if isSuggested != (index < 20) {
			t.Errorf("finding %d has the fixes %q", index, finding.Fixes)
		}
	}
}

func TestTheLimitOfSuggestionsHoldsForAWholeModule(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- chemical.mod --\napplication app\nsource \"src\"\n-- src/count.ch --\nconst count = 1\n")
	for index := range 210 {
		fmt.Fprintf(&archive, "-- src/f%03d.ch --\nfunc f%d() : int { return cuont }\n", index, index)
	}
	ctx := extest.Load(t, archive.String())
	ctx.Analyze()
	inOne := ctx.Diagnostics()
	inAll := must(ctx.View().Diagnostics(ctx.View().OwnFiles()))
	if len(inOne) != 210 || len(inAll) != 210 {
		t.Fatalf("got %d and %d findings, want 210", len(inOne), len(inAll))
	}
	for index := range inOne {
		for _, fixes := range [][]string{inOne[index].Fixes, inAll[index].Fixes} {
			if slices.Contains(fixes, "did you mean `count`?") != (index < 200) {
				t.Errorf("finding %d has the fixes %q", index, fixes)
			}
		}
	}
}

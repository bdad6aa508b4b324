package refgen_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/internal/corpustest"
	"ex/transformers/refgen"
)

const berthPage = "harbour/struct.Berth-2.html" // struct.berth.html is another type's

func TestTypePage(t *testing.T) {
	s := siteOf(t, harbour(t))
	s.crawl(t)
	wantAll(t, s.text(t, berthPage), "public struct Berth : gear::Fitting", "kept in a vector<T>.", "Fields", "Constructors",
		"impl gear::Inspectable for Berth", "Inherited from Fitting", "tighten", "Inherited from Inspectable", "passes")
	wantAll(t, s.text(t, berthPage+"#moor"),
		"func moor(\n    &mut self,\n    draught : int,\n    rope : *mut gear::Rope,\n    spare : *gear::Rope,\n    overnight : bool = false\n) : bool")
	wantAll(t, siteOf(t, harbour(t), "--source", "all").text(t, berthPage+"#moor"), "var fits = berth.moor(2, null, null)", "berth.ch:")
	wantAll(t, s.markup(t, berthPage+"#moor"), `href="../rigging/struct.gear.Rope.html"`, "<th><code>draught</code></th><td><p>how deep it lies</p>",
		"<th>Returns</th>", `<a href="#release"><code>release</code></a>`)
	wantAll(t, s.text(t, berthPage+"#release"), "Used by 2", "closeDown", "1 private declaration")
	wantAll(t, s.text(t, berthPage+"#position.north"), "var north : int")
	wantAll(t, s.text(t, berthPage+"#inspect"), "Implements gear::Inspectable::inspect")
	wantAll(t, s.text(t, "rigging/struct.gear.Rope.html#coil"), "public func (rope : &gear::Rope) coil() : int", "harbour")
	wantAll(t, s.text(t, "rigging/interface.gear.Inspectable.html"), "Implementers 1", "Berth")
	wantAll(t, s.text(t, "rigging/namespace.gear.html"), "Things on deck.", "Rope", "public func tidy()")
	wantAll(t, s.text(t, "harbour/enum.Tide.html#Low"), "Low = 1")
	wantAll(t, s.text(t, "harbour/variant.Cargo.html#Crates"), "Crates(count : int)")
	wantAll(t, s.text(t, "harbour/index.html#anchor"), "@deprecated\npublic func anchor() deprecated")
}

func TestPlatforms(t *testing.T) {
	for _, target := range []string{"linux-x86_64", "windows-x86_64", "macos-aarch64"} {
		s := siteOf(t, harbour(t), "--target", target)
		s.crawl(t)
		wantAll(t, s.text(t, "harbour/index.html#signalLamp"), "signalLamp() windows", "Used by 1")
		wantAll(t, s.markup(t, "harbour/index.html#signalLamp"), `href="struct.Berth-2.html"`)
		wantAll(t, s.text(t, "harbour/index.html#dockTile"), "dockTile() macos")
		wantAll(t, s.text(t, "harbour/index.html#Handle"), "Handle = int not windows", "Handle = *mut void windows")
		wantNone(t, s.markup(t, "harbour/index.html#horn"), "badge platform")
		wantNone(t, s[".refgen"]+s["harbour/index.html"], "horn-2", "quay-2", "Lock-2")
		wantAll(t, s.text(t, "harbour/struct.quay.Lock.html"), "Fields 2", "owner : int windows")
		wantNone(t, s.markup(t, "harbour/struct.quay.Lock.html#key"), "badge platform")
		s = siteOf(t, harbour(t), "--target", target, "--source", "all")
		wantAll(t, s["harbour/source.src.berth.ch.html"], `href="source.win.signals.ch.html#L2">signalLamp</a>`)
	}
}

// Another platform's analysis leaves out the functions that its own code does not name.
func TestOtherPlatformsReachSharedCodeInEveryWay(t *testing.T) {
	s := siteOf(t, `-- chemical.mod --
module app
source "src"
source "win" if windows
-- src/shared.ch --
public struct Gauge {
    var level : int
    @make func empty() { return Gauge { level : 0 } }
    func read(&self) : int { return level }
}
public func fresh() : Gauge { return Gauge() }
public func spare() : Gauge { return Gauge() }
public func linked() {}
public alias another = fresh
public const maker = spare
-- src/choice.ch --
if(def.windows) { comptime const wide = true } else { comptime const wide = false }
if(wide) { public func widen() {} }
-- src/elsewhere.ch --
if(wide) { public func stretch() {} }
-- win/w.ch --
/** Unlike [linked]. */
public func probe() : int {
    return another().read() +
        maker().level +
        Gauge().level
}
`, "--target", "linux-x86_64")
	s.crawl(t)
	wantAll(t, s.markup(t, "app/index.html#probe"), `<a href="#linked">`)
	wantAll(t, s["app/source.win.w.ch.html"], `#L4">read</a>`)
	if count := strings.Count(s["app/source.win.w.ch.html"], `#L2">level</a>`); count != 2 {
		t.Errorf("%d of 2 fields are linked", count)
	}
	wantAll(t, s.text(t, "app/struct.Gauge.html#empty"), "probe")
	wantAll(t, s.text(t, "app/index.html#widen"), "public func widen()")
	wantAll(t, s.text(t, "app/index.html#stretch"), "public func stretch()")
}

func TestOtherPlatformsReachFunctionsThatTheirCodeDoesNotSpell(t *testing.T) {
	output, result := generate(t, extest.Unpack(t, `-- chemical.mod --
module app
source "lin" if linux
source "src"
source "win" if windows
-- lin/l.ch --
public namespace tools { public func onLinux() {} }
-- src/shared.ch --
/** Start with [begin]. */
public namespace tools { public func begin() {} }
public func fresh() : Gauge { return Gauge { level : 0 } }
public struct Gauge {
    var level : int
    func quoted(&self) {}
    alias another = fresh
}
-- win/w.ch --
public func probe() : int {
    var method = intrinsics::get_child_fn<Gauge>("quoted")
    return Gauge::another().level
}
`), "--target", "linux-x86_64")
	if len(result.Diagnostics) > 0 {
		t.Error(result.Diagnostics)
	}
	s := readSite(t, output)
	wantAll(t, s["app/namespace.tools.html"], `<a href="#begin"><code>begin</code></a>`)
	wantAll(t, s.text(t, "app/struct.Gauge.html#quoted"), "probe")
	wantAll(t, s.text(t, "app/struct.Gauge.html#level"), "probe")
}

func TestOtherPlatformsTakeTheBranchesThatAConstantSelects(t *testing.T) {
	s := siteOf(t, `-- chemical.mod --
module app
source "a.ch"
-- a.ch --
if(def.windows) { comptime const wide = true } else { comptime const wide = false }
public func widen() {}
public func resize() { comptime if(wide) { widen() } }
`, "--target", "linux-x86_64")
	wantAll(t, s.text(t, "app/index.html#widen"), "Used by 1", "resize")
}

func TestEveryLineHasItsAnchor(t *testing.T) {
	s := siteOf(t, "-- chemical.mod --\nmodule app\nsource \"a.ch\"\n-- a.ch --\n/*"+strings.Repeat("<\n", 1100)+"*/\n", "--source", "all")
	for line := 2; line <= 1100; line++ {
		wantAll(t, s["app/source.a.ch.html"], fmt.Sprintf(`<span id="L%d"><span class="c">&lt;</span>`, line))
	}
}

func TestSourceViewIsTheFile(t *testing.T) {
	dir := extest.Unpack(t, harbour(t))
	output, result := generate(t, dir, "--source", "all")
	s := readSite(t, output)
	wantAll(t, s.text(t, "harbour/source.src.berth.ch.html"), strings.TrimSpace(result.File(t, "src/berth.ch")))
	wantAll(t, s["harbour/source.src.berth.ch.html"], `href="../rigging/source.src.rope.ch.html#L3">Rope</a>`, `href="struct.Berth-2.html#moor">moor</a>`)
}

func TestOnlyPublicUnlessAsked(t *testing.T) {
	wantNone(t, siteOf(t, harbour(t)).everything(), "secretCode", "Ledger", "dailyRound")
	s := siteOf(t, harbour(t), "--private")
	s.crawl(t)
	wantAll(t, s.text(t, berthPage+"#secretCode"), "private")
	wantAll(t, s.text(t, "harbour/struct.Ledger.html"), "internal", "impl gear::Inspectable for Ledger")
}

func TestNoDeps(t *testing.T) {
	s := siteOf(t, harbour(t), "--no-deps", "--no-search")
	s.crawl(t)
	for name := range s {
		wantNone(t, name, "rigging", "search")
	}
	wantAll(t, s.text(t, "harbour/index.html#Rope.coil"), "coil()")
	wantAll(t, s.text(t, "harbour/namespace.gear.html#tidy"), "tidy()")
}

func TestTextStaysText(t *testing.T) {
	for _, format := range []string{"html", "markdown"} {
		dir := extest.Unpack(t, harbour(t))
		output, _ := generate(t, dir, "--format", format)
		s := readSite(t, output)
		s.crawl(t)
		for name, text := range s {
			if format == "markdown" {
				text = markdownCode.ReplaceAllString(text, "")
			}
			wantNone(t, text, dir, "<script>alert", "<img", `="javascript:`, "![", `<b>\"calm`, "vector<T>")
			if !strings.Contains(name, "source.") {
				wantNone(t, text, "](javascript:")
			}
		}
	}
}

func TestReadme(t *testing.T) {
	s := siteOf(t, harbour(t))
	wantAll(t, s["harbour/index.html"], `<a href="source.src.berth.ch.html">the berths</a>`, `<a href="#readme-usage">usage</a>, a lost file and nothing.`,
		`<a href="https://example.com/tides.png">tides</a>`, `<span class="k">var</span> berth`, `<span class="c">// small</span>`)
	wantAll(t, s["index.html"], "<p>Moors boats.</p>", "<svg", `href="rigging/index.html"`)
}

func TestUnresolvedLinkWarns(t *testing.T) {
	_, result := generate(t, extest.Unpack(t, harbour(t)))
	var warnings []string
	for _, d := range result.Diagnostics {
		if d.Code == "W1401" {
			warnings = append(warnings, fmt.Sprint(d.Span.Position().Line, " ", d.Span.Text()))
		}
	}
	if fmt.Sprint(warnings) != "[22 mooring]" {
		t.Errorf("got %v", warnings)
	}
}

func TestMarkdown(t *testing.T) {
	s := siteOf(t, harbour(t), "--format", "markdown", "--base-url", "https://example.com/ref")
	wantAll(t, s["harbour/struct.Berth-2.md"], "```chemical\npublic struct Berth : gear::Fitting\n```", "| `draught` | how deep it lies |",
		"[`gear::Rope`](../rigging/struct.gear.Rope.md)")
	wantAll(t, s["llms.txt"], "# harbour\n\n> ", "- [module harbour](https://example.com/ref/harbour/index.md): Moors boats.", "## Optional")
}

func TestSitemap(t *testing.T) {
	wantAll(t, siteOf(t, harbour(t), "--base-url", "https://example.com/a&b")["sitemap.xml"], "<loc>https://example.com/a&amp;b/harbour/index.html</loc>")
	if _, written := siteOf(t, harbour(t))["sitemap.xml"]; written {
		t.Error("a sitemap needs a base URL")
	}
}

func TestCoverage(t *testing.T) {
	result := extest.Run(t, refgen.New(), harbour(t), "--coverage")
	wantAll(t, strings.Join(strings.Fields(result.Stdout), " "), "module documented items share harbour ", " rigging 2 9 22.2% total ")
	if _, err := os.Stat(filepath.Join(result.Dir, "docs")); err == nil {
		t.Error("it wrote a site")
	}
}

func TestWrongFlags(t *testing.T) {
	for _, words := range [][]string{{"--format", "pdf"}, {"--base-url", "javascript:alert(1)"}, {"--base-url", "docs"}, {"--port", "80"}} {
		if !errors.Is(extest.Run(t, refgen.New(), harbour(t), words...).Err, compiler.ErrUsage) {
			t.Errorf("%v is accepted", words)
		}
	}
}

func TestRepositoryLinks(t *testing.T) {
	for _, remote := range []string{"git@github.com:port/harbour.git", "https://me:token@github.com/port/harbour", "ssh://git@github.com:22/port/harbour.git/"} {
		dir := extest.Unpack(t, harbour(t))
		for _, args := range [][]string{{"init", "-q"}, {"remote", "add", "origin", remote}} {
			if output, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
				t.Fatal(err, string(output))
			}
		}
		output, _ := generate(t, dir, "--github-links", "--git-ref", "v1")
		wantAll(t, readSite(t, output)[berthPage], `href="https://github.com/port/harbour/blob/v1/src/berth.ch#L5"`)
	}
}

func TestSameBytes(t *testing.T) {
	archive := harbour(t)
	want := siteOf(t, archive)
	var crlf strings.Builder
	for line := range strings.Lines(archive) {
		if !strings.HasPrefix(line, "-- ") {
			line = strings.ReplaceAll(line, "\n", "\r\n")
		}
		crlf.WriteString(line)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	got := siteOf(t, crlf.String())
	if !maps.Equal(got, want) {
		for name := range want {
			if got[name] != want[name] {
				t.Errorf("%s differs with CRLF, in another folder, on one core", name)
			}
		}
		t.Fail()
	}
}

func TestLongSectionsAreSplit(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- chemical.mod --\nmodule many\nsource \"a.ch\"\n-- a.ch --\npublic struct Used {}\n")
	for i := range 1600 {
		fmt.Fprintf(&archive, "public func f%04d(u : *Used) {}\n", i)
	}
	s := siteOf(t, archive.String())
	s.crawl(t)
	wantAll(t, s.text(t, "many/index.functions.4.html#f1599"), "f1599(u : *Used)")
	wantAll(t, s.text(t, "many/struct.Used.html"), "Used by 1600", "and 1560 more")
}

// checkTarget crawls a target's site, and looks up each of the model's public symbols in it.
func checkTarget(t *testing.T, target string, words ...string) {
	t.Helper()
	words = append(words, target)
	output, _ := generate(t, t.TempDir(), words...)
	s := readSite(t, output)
	s.crawl(t)
	listed := map[string]string{}
	for _, row := range s.searchRows(t) {
		listed[row.module+":"+row.name] = row.url
	}
	program := extest.Load(t, "", words...).Analyze()
	count := 0
	for symbol := range program.Symbols() {
		switch {
		case !symbol.IsPublic() || symbol.Name == "" || symbol.Kind == model.Impl || symbol.Kind == model.Test:
		case symbol.Parent != nil && symbol.Parent.Kind == model.Case:
			wantAll(t, s.markup(t, placeOf(listed, program, symbol.Parent)), "."+symbol.Name+`"`)
		default:
			count++
			if placeOf(listed, program, symbol) == "" {
				t.Errorf("%s has no anchor", program.ID(symbol))
			}
		}
	}
	if count == 0 {
		t.Error("the target has no public symbols")
	}
}

// placeOf looks in each module that a symbol's page can be in.
func placeOf(listed map[string]string, program *model.Program, symbol *model.Symbol) string {
	for owner := symbol; owner != nil && owner.File != nil; owner = owner.Owner() {
		if place := listed[owner.File.Module.Name+":"+program.QualifiedName(symbol)]; place != "" {
			return place
		}
	}
	return ""
}

func absolute(t testing.TB, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestScriptTarget(t *testing.T) { checkTarget(t, absolute(t, "../../docs-target/exscript")) }

func TestDocsTarget(t *testing.T) { checkTarget(t, absolute(t, "../../docs-target")) }

// corpusTarget writes a manifest that imports each of the corpus's libraries that compiles.
func corpusTarget(t testing.TB) (words []string) {
	t.Helper()
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	entries, err := os.ReadDir(libs)
	if err != nil {
		t.Fatal(err)
	}
	manifest := []string{"-- chemical.mod --", "module corpus"}
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name != "refgen" && name != "server" && name != "transformer" {
			manifest = append(manifest, "import "+name)
		}
	}
	return []string{extest.Unpack(t, strings.Join(manifest, "\n")), "--libs", libs}
}

func TestCorpus(t *testing.T) {
	words := corpusTarget(t)
	checkTarget(t, words[0], words[1:]...)
	output, _ := generate(t, t.TempDir(), append(words, "--format", "markdown")...)
	readSite(t, output).crawl(t)
}

func BenchmarkCorpus(b *testing.B) {
	words := corpusTarget(b)
	b.ReportAllocs()
	for b.Loop() {
		generate(b, words[0], words...)
	}
}

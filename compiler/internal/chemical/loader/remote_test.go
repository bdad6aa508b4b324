package loader_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
)

// A gitHost is a local folder that stands in for github.com.
type gitHost struct {
	t          *testing.T
	dir, cache string
}

func remotes(t *testing.T) gitHost {
	h := gitHost{t, t.TempDir(), t.TempDir()}
	for name, value := range map[string]string{
		"XDG_CACHE_HOME": h.cache, "HOME": h.cache, "LocalAppData": h.cache,
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + filepath.ToSlash(h.dir) + "/.insteadOf", "GIT_CONFIG_VALUE_0": "https://github.com/",
	} {
		t.Setenv(name, value)
	}
	return h
}

func (h gitHost) git(name string, args ...string) string {
	h.t.Helper()
	args = append([]string{"-C", filepath.Join(h.dir, name), "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)
	output, err := exec.Command("git", args...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("git %v: %s", args, output)
	}
	return strings.TrimSpace(string(output))
}

// publish commits an archive's files over a repository's, and returns the commit.
func (h gitHost) publish(name, archive, tag string) string {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(h.dir, name, file.Name)
		check(h.t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(h.t, os.WriteFile(path, file.Data, 0o666))
	}
	h.git(name, "init", "-q")
	h.git(name, "add", ".")
	h.git(name, "commit", "-qm", "Change")
	if tag != "" {
		h.git(name, "tag", "-am", "Release", tag)
	}
	return h.git(name, "rev-parse", "HEAD")
}

func app(lines ...string) string {
	return "-- chemical.mod --\nmodule app\n" + strings.Join(lines, "\n") + "\n"
}

// json is a module whose one file has the given name.
func json(file string) string {
	return "-- chemical.mod --\nmodule json\nsource \"" + file + "\"\n-- " + file + " --\n"
}

func TestRevisions(t *testing.T) {
	r := remotes(t)
	first := r.publish("acme/json", json("one.ch")+"-- tools/chemical.mod --\nmodule tools\nimport \"../\"\n", "v1.0")
	r.git("acme/json", "branch", "old")
	r.publish("acme/json", json("two.ch"), "")
	for line, want := range map[string]string{
		`import "acme/json"`:                                                    "json two.ch\napp > json",
		`import "github.com/acme/json" version "v1.0"`:                          "json@v1.0 one.ch\napp > json",
		`import "https://github.com/acme/json" branch "old"`:                    "json@old one.ch\napp > json",
		`import "acme/json" commit "` + first + `"`:                             "json@" + first + " one.ch\napp > json",
		`import "acme/json" commit "` + first[:8] + `"`:                         "json@" + first[:8] + " one.ch\napp > json",
		`import "acme/json" subdir "tools"`:                                     "json two.ch\ntools > json\napp > tools",
		"import \"acme/json\" as j\nimport \"acme/json\" orphan branch \"old\"": "json-2 two.ch\njson@old one.ch\napp > json-2 as j json",
	} {
		expect(t, extest.Load(t, app(line)), want)
	}
	// Links to a remote module's source are made from its origin.
	checkout := gitHost{t: t, dir: extest.Load(t, app(`import "acme/json"`)).Graph().Modules[0].Dir}
	if got := checkout.git(".", "config", "remote.origin.url"); got != "https://github.com/acme/json" {
		t.Errorf("the origin is %s", got)
	}
	ctx := extest.Load(t, app(`import "acme/json" version "v9"`))
	if got := graphtest.Outline(ctx); !strings.HasPrefix(got, "app\nchemical.mod:2: E8008 cannot fetch 'github.com/acme/json@v9': git: ") {
		t.Errorf("got %s", got)
	}
}

func TestTheNewestOfTheNearestVersionsWins(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("old.ch"), "v1.9")
	r.publish("acme/json", json("new.ch"), "v1.10")
	r.publish("acme/mid", "-- chemical.mod --\nmodule mid\nimport \"acme/json\" version \"v1.10\"\n", "v1")
	r.publish("acme/top", "-- chemical.mod --\nmodule top\nimport \"acme/mid\" version \"v1\"\n", "v1")
	expect(t, extest.Load(t, app(`import "acme/json" version "v1.9"`, `import "./new"`, `import "./any"`)+
		"-- new/chemical.mod --\nmodule newer\nimport \"acme/json\" version \"v1.10\"\n"+
		"-- any/chemical.mod --\nmodule either\nimport \"acme/json\"\n"), `
json@v1.10 new.ch
newer > json
either > json
app > newer either json`)
	for _, importer := range []string{"top", "mid"} {
		got := graphtest.Outline(extest.Load(t, app(`import "acme/json" version "v1.9"`, `import "acme/`+importer+`" version "v1"`)))
		const warning = "W1604 'github.com/acme/json@v1.9' is used in place of 'github.com/acme/json@v1.10'"
		if !strings.HasPrefix(got, "json@v1.9 old.ch\nmid@v1 > json\n") || !strings.HasSuffix(got, warning) {
			t.Errorf("through %s: got %s", importer, got)
		}
	}
}

func TestVersionsAreOrderedByTheirFirstDifferentNumber(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("a.ch"), "v1.0")
	for _, tag := range []string{"v1.1-rc1", "v1.1", "1.01.0", "2024.01"} {
		r.git("acme/json", "tag", tag)
	}
	for pair, want := range map[[2]string]string{
		{"v1.0", "v1.1-rc1"}: "json@v1.1-rc1 a.ch\napp > json",
		{"v1.1-rc1", "v1.0"}: "json@v1.1-rc1 a.ch\napp > json",
		{"v1.1", "1.01.0"}:   "json@v1.1 a.ch\napp > json",
		{"v1.1", "2024.01"}:  "json@2024.01 a.ch\napp > json",
		{"v1.1", "v1.1-rc1"}: "json@v1.1 a.ch\napp > json\n" +
			"chemical.mod:3: E8009 'github.com/acme/json@v1.1-rc1' conflicts with 'github.com/acme/json@v1.1'",
	} {
		expect(t, extest.Load(t, app(`import "acme/json" version "`+pair[0]+`"`, `import "acme/json" version "`+pair[1]+`"`)), want)
	}
}

func TestABranchIsNotMistakenForASimilarRef(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("one.ch"), "release")
	r.git("acme/json", "branch", "archive/release")
	r.git("acme/json", "checkout", "-qb", "release")
	release := app(`import "acme/json" branch "release"`)
	expect(t, extest.Load(t, release), "json@release one.ch\napp > json")
	r.publish("acme/json", json("two.ch"), "")
	expect(t, extest.Load(t, release), "json@release two.ch\napp > json")
	expect(t, extest.Load(t, app(`import "acme/json" commit "release"`)), "json@release one.ch\napp > json")
}

func TestEitherHashFunctionUnderEitherDefault(t *testing.T) {
	for theirs, ours := range map[string]string{"sha256": "sha1", "sha1": "sha256"} {
		r := remotes(t)
		t.Setenv("GIT_DEFAULT_HASH", theirs)
		commit := r.publish("acme/json", json("one.ch"), "v1")
		t.Setenv("GIT_DEFAULT_HASH", ours)
		for _, revision := range []string{"v1", commit, commit[:40], commit[:8]} {
			expect(t, extest.Load(t, app(`import "acme/json" commit "`+revision+`"`)), "json@"+revision+" one.ch\napp > json")
		}
		for range 2 {
			expect(t, extest.Load(t, app(`import "acme/json"`)), "json one.ch\napp > json")
		}
	}
}

func TestAScriptChoosesItsStrategy(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("one.ch"), "1.0")
	r.publish("acme/json", json("two.ch"), "2.0")
	for strategy, want := range map[string]string{
		"Default":            "json@2.0 two.ch\napp > json as j",
		"PreferOlderVersion": "json@1.0 one.ch\napp > json as j",
		"RaiseError":         "json@1.0 one.ch\napp > json as j\nbuild.lab:6: E8009 'github.com/acme/json@2.0' conflicts with 'github.com/acme/json@1.0'",
	} {
		expect(t, extest.Load(t, `-- build.lab --
func build(ctx : *mut AppBuildContext) {
	const job = ctx.build_exe("app"); const app = ctx.empty_module("", "app")
	ctx.set_conflict_resolution_strategy(job, ConflictResolutionStrategy.`+strategy+`)
	ctx.add_module(job, app)
	ctx.fetch_mod_dependency(job, app, ImportRepo { from : "acme/json", version : "1.0", alias : "j" })
	ctx.fetch_job_dependency(job, &ImportRepo { scope : "acme", name : "json", version : "2.0" })
}`), want)
	}
}

func TestPinsAreFetchedOnceAndBranchesFollowed(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("one.ch"), "v1")
	pinned, moving := app(`import "acme/json" version "v1"`), app(`import "acme/json"`)
	expect(t, extest.Load(t, pinned, "--offline"),
		"app\nchemical.mod:2: E8008 cannot fetch 'github.com/acme/json@v1': it is not in the cache, and --offline is set")
	expect(t, extest.Load(t, pinned), "json@v1 one.ch\napp > json")
	before := extest.Load(t, moving)
	expect(t, before, "json one.ch\napp > json")

	r.publish("acme/json", json("two.ch"), "")
	expect(t, before.Derive(compiler.Change{}), "json one.ch\napp > json")
	expect(t, extest.Load(t, moving, "--offline"), "json one.ch\napp > json")
	expect(t, extest.Load(t, moving), "json two.ch\napp > json")

	check(t, os.RemoveAll(filepath.Join(r.dir, "acme")))
	expect(t, extest.Load(t, pinned), "json@v1 one.ch\napp > json")
	if got := graphtest.Outline(extest.Load(t, moving)); !strings.HasPrefix(got, "json two.ch\napp > json\nchemical.mod:2: W1603") {
		t.Errorf("got %s", got)
	}
}

func TestInterruptedAndSimultaneousFetches(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("one.ch"), "v1")
	job := extest.Load(t, app(`import "acme/json" version "v1"`)).Job()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	interrupted, err := compiler.NewContext(cancelled, job)
	check(t, err)
	expect(t, interrupted, "app\nchemical.mod:2: E8008 cannot fetch 'github.com/acme/json@v1': context canceled")

	cache, err := os.UserCacheDir()
	check(t, err)
	stores, _ := filepath.Glob(filepath.Join(cache, "ex", "remotes", "*"))
	killed := filepath.Join(stores[0], "unfinished-1")
	check(t, os.Mkdir(killed, 0o777))
	var runs sync.WaitGroup
	for range 4 {
		ctx, err := compiler.NewContext(t.Context(), job)
		check(t, err)
		runs.Go(func() { expect(t, ctx, "json@v1 one.ch\napp > json") })
	}
	runs.Wait()
	if left, _ := filepath.Glob(filepath.Join(stores[0], "unfinished-*")); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestAFetchInsideAGitHookLeavesTheUsersRepositoryAlone(t *testing.T) {
	r := remotes(t)
	r.publish("acme/json", json("one.ch"), "v1")
	head := r.publish("mine", json("mine.ch"), "")
	t.Setenv("GIT_DIR", filepath.Join(r.dir, "mine", ".git"))
	t.Setenv("GIT_WORK_TREE", filepath.Join(r.dir, "mine"))
	t.Setenv("GIT_QUARANTINE_PATH", t.TempDir()) // as in a pre-receive hook, where no ref may change
	ctx := extest.Load(t, app(`import "acme/json" version "v1"`))
	expect(t, ctx, "json@v1 one.ch\napp > json")
	if got, err := ctx.Git(filepath.Join(r.dir, "acme/json"), "v1:one.ch", "cat-file", "--batch-check=%(objecttype)"); got != "blob\n" {
		t.Errorf("a transformer's git gives %q and %v", got, err)
	}
	if r.git("mine", "rev-parse", "HEAD") != head || r.git("mine", "status", "--short") != "" {
		t.Error("the user's repository has changed")
	}
}

func TestARemoteStaysWithinItsRepository(t *testing.T) {
	private := filepath.ToSlash(extest.Unpack(t, "-- private.ch --\n"))
	r := remotes(t)
	r.publish("acme/nosy", "-- chemical.mod --\nmodule nosy\nsource \""+private+"\"\nimport \"file://"+private+"\"\n", "v1")
	ctx := extest.Load(t, app(`import "acme/nosy" version "v1"`, `import "acme/nosy" subdir "../.."`, `import "acme/nosy" branch "--all"`))
	var codes []string
	files := ctx.Graph().Modules[0].Files
	for _, d := range ctx.Diagnostics() {
		codes = append(codes, string(d.Code))
	}
	if got := strings.Join(codes, " "); len(files) > 0 || got != "E8004 E8007 E8007 E8007" && got != "E8007 E8007 E8004 E8007" {
		t.Errorf("got %v and %v", files, ctx.Diagnostics())
	}
}

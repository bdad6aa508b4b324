package indexer

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"ex/compiler/extest"
)

func TestALibraryAndItsUsersAgreeOnSymbols(t *testing.T) {
	host := extest.Unpack(t, "-- acme/json/chemical.mod --\nmodule json\nsource \"a.ch\"\n-- acme/json/a.ch --\npublic func parse() {}\n")
	cache := t.TempDir()
	for name, value := range map[string]string{
		"XDG_CACHE_HOME": cache, "HOME": cache, "LocalAppData": cache, "GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + filepath.ToSlash(host) + "/.insteadOf", "GIT_CONFIG_VALUE_0": "https://github.com/",
	} {
		t.Setenv(name, value)
	}
	library := filepath.Join(host, "acme", "json")
	git := func(args ...string) {
		t.Helper()
		args = append([]string{"-C", library, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)
		if output, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %s", args, output)
		}
	}
	expect := func(result extest.Result, want string) {
		t.Helper()
		rows := parseRows(t, result.Stdout)
		isOther := func(r row) bool { return r.Name == "parse" && r.Symbol != want }
		if len(rows) == 0 || slices.ContainsFunc(rows, isOther) {
			t.Errorf("want %s, got %v and %v", want, rows, result.Err)
		}
	}
	user := func(revision string) extest.Result {
		return run(t, "-- chemical.mod --\nmodule app\nsource \"a.ch\"\nimport \"acme/json\" "+revision+"\n-- a.ch --\nfunc f() { parse() }\n")
	}
	git("init", "-q")
	git("add", ".")
	git("commit", "-qm", "Start")
	git("remote", "add", "origin", "git@github.com:Acme/json.git")
	expect(extest.RunIn(t, New(), library), "ex chemical acme.json . parse().")
	expect(user(""), "ex chemical acme.json . parse().")

	git("tag", "--annotate", "--message", "Latest", "latest") // git prefers an annotated tag
	expect(extest.RunIn(t, New(), library), "ex chemical acme.json latest parse().")

	git("tag", "v1.0-rc1")
	expect(extest.RunIn(t, New(), library), "ex chemical acme.json v1.0-rc1 parse().")

	git("tag", "--force", "--annotate", "--message", "Candidate", "v1.0-rc1")
	git("tag", "v1.0")
	expect(extest.RunIn(t, New(), library), "ex chemical acme.json v1.0 parse().")
	expect(user(`version "v1.0"`), "ex chemical acme.json v1.0 parse().")

	git("branch", "next")
	expect(extest.RunIn(t, New(), library, "--package-version", "next"), "ex chemical acme.json next parse().")
	expect(user(`branch "next"`), "ex chemical acme.json next parse().")

	git("remote", "set-url", "origin", "https://github.com/chemicallang/chemical.git")
	expect(extest.RunIn(t, New(), library), "ex chemical json . parse().")
}

func TestAnOwnerIsNeverAHostOrAPassword(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:secret@example.org/json":      "",
		"https://me:secret@example.org/acme/json": "acme",
		"git@example.org:json.git":                "",
		"ssh://git@example.org:22/acme/json/":     "acme",
		"file:///srv/acme/json":                   "acme",
	} {
		if got, _ := splitAddress(address); got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}

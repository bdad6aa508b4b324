package settings

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/source"
)

func project(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func parseIn(dir, text string) (*Settings, error) {
	return Parse(source.NewFile(filepath.Join(dir, FileName), text))
}

// tool lists some of its flags, and by mistake also --write, and --output as a plain value.
func tool() *compiler.Transformer {
	t := &compiler.Transformer{Name: "mine", Settings: []string{"limit", "output", "write"}, PathSettings: []string{"cache"}}
	t.Flags.Int("limit", 0, "")
	t.Flags.String("output", "", "")
	t.Flags.String("cache", "", "")
	t.Flags.String("exec", "", "")
	t.Flags.Bool("write", false, "")
	return t
}

// apply returns the tool and the flags of every run as a text sets them.
func apply(dir, text string, words ...string) (*compiler.Transformer, *flag.FlagSet, error) {
	t := tool()
	shared := new(flag.FlagSet)
	shared.String("mode", "", "")
	shared.String("added-later", "", "")
	if err := t.Flags.Parse(words); err != nil {
		return t, shared, err
	}
	s, err := parseIn(dir, text)
	if err == nil {
		err = s.SetFlags(OwnTable(t.Name), t, shared)
	}
	return t, shared, err
}

func faults() map[string]string {
	return map[string]string{
		"exclude = [":                         ":1:",
		"\nexlude = []":                       ":2:1: unknown key `exlude`; did you mean `exclude`?",
		"zzzzzz = 1":                          ":1:1: unknown key `zzzzzz`; above the first table there can be exclude, keep",
		"[chekc]":                             ":1:2: unknown table `chekc`; did you mean `check`?",
		"[mine]\nlimit = 1":                   "goes under [tool.mine]",
		"[[check]]":                           "`check` is a table",
		"exclude = [1]":                       "takes an array of strings",
		"exclude = ['a[']":                    "is no pattern",
		`exclude = ['a\b']`:                   "forward slashes",
		"exclude = ['!a']":                    "cannot bring a path back",
		"exclude = ['{,}{,}{,}{,}{,}']":       "at most 4",
		"keep = ['a[']":                       "is no pattern",
		"[levels]\nw1001 = 'off'":             ":2:1: there is no code `w1001`; did you mean `W1001`?",
		"levels = { W1001 = 'allow' }":        `:1:1: the level of W1001 is "off", "warning" or "error"`,
		"[levels]\nE8003 = 'warning'":         "E8003 cannot be lowered",
		"[levels]\nW1501 = 'off'":             "W1501 cannot be lowered",
		"[levels]\nexclude = ['a']":           ":2:1: `exclude` belongs above the first table",
		"mode = 2027-01-01":                   "takes a string",
		"[tool.mine]\n  limt = 1":             ":2:3: unknown key `limt`; did you mean `limit`?",
		"tool.mine.limit = 'many'":            `:1:11: invalid value "many" for ` + "`limit`: it takes a whole number",
		"[levels]\ncould-be-const = 'off'":    "write its code, W1905",
		"[tool.mine]\nexec = 'x'":             "--exec can be given only on the command line",
		"[tool.mine]\nwrite = true":           "--write can be given only on the command line",
		"[tool.mine]\nadded-later = 'x'":      "--added-later can be given only on the command line",
		"added-later = 'x'":                   "unknown key",
		"[tool.mine]\noutput = '../x'":        "within the project",
		"[tool.mine]\noutput = 'a/../../x'":   "within the project",
		"[tool.mine]\ncache = '/x'":           "within the project",
		"[tool.mine]\ncache = 'C:/x'":         "within the project",
		"[tool.mine]\ncache = ''":             "within the project",
		"[tool.mine]\noutput = '.git/hooks'":  "start with a dot",
		"[tool.mine]\noutput = 'GIT~1/x'":     "tilde",
		"[tool.mine]\noutput = 'README.md'":   "only into ex-out",
		"[tool.mine]\noutput = 'ex-out/../a'": "only into ex-out",
		"[tool.mine]\noutput = 'ex-outer/a'":  "only into ex-out",
		"[tool.mine]\noutput = './EX.toml'":   "this file",
	}
}

func TestFaultsNameTheirCauseAndPlace(t *testing.T) {
	dir := project(t)
	for text, want := range faults() {
		if _, _, err := apply(dir, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := parseIn(dir, strings.Repeat("#\n", maxSize)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a huge file gives %v", err)
	}
}

// firstFormat has each sort of key that the first release of the format had. Every later release has to open it.
const firstFormat = `exclude = ["vendor", "src/**/*_gen.ch"]
keep = "debug_*"
target = "linux-x86_64"
mode = "debug"
set = ["test"]
arg = ["a=b"]
offline = true
deny-warnings = true
max-diagnostics = 10
libs = "libs"
baseline = "old.json"

[levels]
W1001 = "off"
E3101 = "warning"
W9001 = "error"

[check]
all-configurations = true

[tool.mine]
limit = 3
mode = "release"
output = "ex-out/a.txt"
`

func TestFlags(t *testing.T) {
	dir := project(t)
	for words, want := range map[string]string{"": "3", "--limit 0": "0"} {
		mine, shared, err := apply(dir, firstFormat, strings.Fields(words)...)
		got := fmt.Sprintf("%v %v %v", mine.Flags.Lookup("limit").Value, shared.Lookup("mode").Value, mine.Flags.Lookup("output").Value)
		want += " release " + filepath.Join(dir, "ex-out", "a.txt")
		if err != nil || got != want {
			t.Errorf("%q: got %s and %v, want %s", words, got, err, want)
		}
		if mine.Flags.NFlag() != len(strings.Fields(words))/2 {
			t.Errorf("%q: a setting counts as typed", words)
		}
	}
}

func link(t *testing.T, to, at string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(at), 0o777), os.Symlink(to, at)); err != nil {
		t.Skip("cannot make links:", err)
	}
}

func TestNoPathLeadsThroughALink(t *testing.T) {
	dir, outside := project(t), project(t)
	link(t, outside, filepath.Join(dir, "folder"))
	link(t, filepath.Join(outside, "absent"), filepath.Join(dir, "dangling"))
	link(t, outside, filepath.Join(dir, "site", "deep", "assets"))
	for _, path := range []string{"folder", "folder/new/a.txt", "dangling", "site"} {
		if _, _, err := apply(dir, "tool.mine.output = '"+path+"'"); err == nil || !strings.Contains(err.Error(), "is a link") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestExcludes(t *testing.T) {
	dir, outside := project(t), project(t)
	link(t, outside, filepath.Join(dir, "linked"))
	for _, c := range []struct{ pattern, excluded, kept string }{
		{"vendor", "vendor/a.ch src/vendor/b/a.ch", "vendors/a.ch a.ch ../vendor/a.ch"},
		{"vendor/", "src/vendor/a.ch", "vendor.ch"},
		{"/vendor", "vendor/a.ch", "src/vendor/a.ch"},
		{"./src/a.ch", "src/a.ch", "src/a.chx lib/src/a.ch"},
		{"*_gen.ch", "a_gen.ch src/a_gen.ch", "gen.ch"},
		{"src/*.{ch,xan}", "src/a.ch src/a.xan", "src/deep/a.ch"},
		{"src/**/old", "src/old/a.ch src/b/c/old/a.ch", "old/a.ch"},
		{"../shared", "../shared/a.ch", "shared/a.ch"},
		{"linked", "../" + filepath.Base(outside) + "/a.ch", "a.ch"},
	} {
		s, err := parseIn(dir, "exclude = '"+c.pattern+"'")
		if err != nil {
			t.Fatal(err)
		}
		for names, want := range map[string]bool{c.excluded: true, c.kept: false} {
			for name := range strings.FieldsSeq(names) {
				if s.Excludes(filepath.Join(dir, name)) != want {
					t.Errorf("%s excludes %s: want %t", c.pattern, name, want)
				}
			}
		}
	}
}

func TestPatternsFromOneFolderAllApply(t *testing.T) {
	dir := project(t)
	s, err := parseIn(dir, `exclude = ["src/a*.ch", "src/b*.ch", "src/c.ch"]`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"src/a1.ch": true, "src/b1.ch": true, "src/c.ch": true, "src/c1.ch": false, "src": false} {
		if s.Excludes(filepath.Join(dir, name)) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

// Whatever the text, it is read or refused as a wrong call, sets no flag that is not listed, and names no path outside.
func FuzzSettings(f *testing.F) {
	f.Add(firstFormat)
	f.Add(strings.ReplaceAll(firstFormat, "\n", "\r\n"))
	f.Add("\"\\u0000\".''.b = 1\n[tool.'']\n'' = [[1]]")
	for text := range faults() {
		f.Add(text)
	}
	dir := project(f)
	f.Fuzz(func(t *testing.T, text string) {
		mine, shared, err := apply(dir, text)
		if err != nil && (!errors.Is(err, compiler.ErrUsage) || !strings.Contains(err.Error(), FileName)) {
			t.Errorf("the fault does not name the file: %v", err)
		}
		for _, unlisted := range []*flag.Flag{mine.Flags.Lookup("write"), mine.Flags.Lookup("exec"), shared.Lookup("added-later")} {
			if unlisted.Value.String() != unlisted.DefValue {
				t.Errorf("--%s is set", unlisted.Name)
			}
		}
		for _, name := range []string{"output", "cache"} {
			path := mine.Flags.Lookup(name).Value.String()
			if path != "" && !strings.HasPrefix(filepath.Clean(path), dir+string(filepath.Separator)) {
				t.Errorf("--%s is %s", name, path)
			}
		}
		if s, err := parseIn(dir, text); err == nil {
			s.Excludes(filepath.Join(dir, "src", "deep", "a.ch"))
		}
	})
}

package indexer

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
)

const zoo = `
-- chemical.mod --
application zoo
source "src"
import animals
-- src/a.ch --
private func helper() : int { return 1 }
public namespace pets {
    /** A good dog.
     * @see Pet */
    struct Dog {
        var age : int
        @make func born() { return Dog { age : 0 } }
        @make func aged(years : int) { return Dog { age : years } }
        @delete func leave(&self) {}
    }
}
impl pets::Pet for pets::Dog { func sound(&self) : int { return 1 } }
impl pets::Loud for pets::Dog { func sound(&self) : int { return 2 } }
-- src/b.ch --
private func helper() : int { return 2 }
func main() : int {
    /* é */ var dog = pets::Dog(3)
    dog.age = helper()
    return intrinsics::get_line_no() as int
}
-- libs/animals/chemical.mod --
module animals
source "src"
-- libs/animals/src/pet.ch --
public namespace pets {
    public interface Pet { func sound(&self) : int }
    public interface Loud { func sound(&self) : int }
    public struct Cat { var lives : int }
    impl Pet for Cat { func sound(&self) : int { return self.lives } }
}
`

func run(t *testing.T, archive string, words ...string) extest.Result {
	t.Helper()
	result := extest.Run(t, New(), archive, words...)
	if result.Err != nil || result.Diagnostics.HasErrors() {
		t.Fatal(result.Err, result.Diagnostics)
	}
	return result
}

type row struct {
	Path, Name, Role, Use, Symbol, Kind, Module, Visibility, Signature, Documentation string
	Line, Column                                                                      int
	Implicit                                                                          bool
}

func (r row) place() string {
	return fmt.Sprintf("%s:%d:%d", filepath.ToSlash(r.Path), r.Line, r.Column)
}

func parseRows(t *testing.T, text string) []row {
	t.Helper()
	var rows []row
	for line := range strings.Lines(text) {
		var r row
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		rows = append(rows, r)
	}
	return rows
}

func TestSymbols(t *testing.T) {
	got := map[string]string{}
	for _, r := range parseRows(t, run(t, zoo).Stdout) {
		if !r.Implicit {
			got[r.place()] = strings.TrimSpace(r.Role+" "+r.Use) + " " + strings.TrimPrefix(r.Symbol, "ex chemical ")
		}
	}
	for place, want := range map[string]string{
		"src/a.ch:1:14":  "definition zoo . `src/a.ch`/helper().",
		"src/b.ch:4:15":  "reference call zoo . `src/b.ch`/helper().",
		"src/a.ch:2:18":  "definition animals . pets/",
		"src/a.ch:5:12":  "definition zoo . pets/Dog#",
		"src/a.ch:12:37": "definition zoo . `pets::Pet for pets::Dog`#sound().",
		"src/a.ch:13:38": "definition zoo . `pets::Loud for pets::Dog`#sound().",
		"src/b.ch:3:18":  "definition local 0",
		"src/b.ch:4:9":   "reference write zoo . pets/Dog#age.",
		"src/b.ch:5:24":  "reference call . . intrinsics/get_line_no().",
	} {
		if got[place] != want {
			t.Errorf("%s: got %q, want %q", place, got[place], want)
		}
	}
}

func TestDefinitionsAndImplicitUses(t *testing.T) {
	found := map[string]row{}
	for _, r := range parseRows(t, run(t, zoo).Stdout) {
		found[r.Role+" "+r.Name] = r
	}
	if dog := found["definition Dog"]; dog.Kind != "struct" || dog.Module != "zoo" || dog.Signature != "struct Dog" ||
		!strings.HasPrefix(dog.Documentation, "A good dog.\n\n@see ") {
		t.Errorf("got %+v", dog)
	}
	for _, key := range []string{"reference aged", "reference leave", "definition Pet for Cat"} {
		if !found[key].Implicit {
			t.Errorf("%s: got %+v, want an implicit row", key, found[key])
		}
	}
}

func TestRepeatedNamesGetDifferentSymbols(t *testing.T) {
	defined := map[string]bool{}
	for _, r := range parseRows(t, run(t, `
-- chemical.mod --
module twice
source "a.ch"
-- a.ch --
struct S {
    func f(&self) {}
    func f(&self) {}
    struct { var x : int } one;
    struct { var x : int } two;
}
`).Stdout) {
		if r.Role == "definition" && defined[r.Symbol] {
			t.Errorf("%s is defined again at %s", r.Symbol, r.place())
		}
		defined[r.Symbol] = defined[r.Symbol] || r.Role == "definition"
	}
	if !defined["ex chemical twice . S#f(+1)."] {
		t.Errorf("got %v", defined)
	}
}

func TestQuestions(t *testing.T) {
	for question, want := range map[string]string{
		"--def pets":           "libs/animals/src/pet.ch:1:18: public namespace pets {\nsrc/a.ch:2:18: public namespace pets {\n",
		"--def src/b.ch:4:5":   "src/b.ch:3:18: /* é */ var dog = pets::Dog(3)\n",
		"--refs src/b.ch:1:14": "src/b.ch:4:15: dog.age = helper()\n",
		"--refs aged":          "src/b.ch:3:24: /* é */ var dog = pets::Dog(3)  (implicit)\n",
		"--refs born":          "",
		"--impls Loud":         "src/a.ch:13:1: impl pets::Loud for pets::Dog { func sound(&self) : int { return 2 } }\n",
		"--impls Pet::sound": "libs/animals/src/pet.ch:5:29: impl Pet for Cat { func sound(&self) : int { return self.lives } }\n" +
			"src/a.ch:12:37: impl pets::Pet for pets::Dog { func sound(&self) : int { return 1 } }\n",
	} {
		if got := filepath.ToSlash(run(t, zoo, strings.Fields(question)...).Stdout); got != want {
			t.Errorf("%s: got\n%swant\n%s", question, got, want)
		}
	}
}

func TestWrongCalls(t *testing.T) {
	for _, words := range []string{"--format xml", "--def helper", "--def Dog --refs Dog", "--def Dog --format scip", "--root .", "--format scip --root nowhere"} {
		err := extest.Run(t, New(), zoo, strings.Fields(words)...).Err
		if !errors.Is(err, compiler.ErrUsage) {
			t.Errorf("%s: got %v, want a usage error", words, err)
		}
	}
}

func TestExcerptIsShortAndInert(t *testing.T) {
	line := strings.Repeat("a", 1000) + "here\x1b[2J" + strings.Repeat("b", 1000)
	if got := excerpt(line, 1000); len(got) > maxExcerpt+2*len("…") || !strings.Contains(got, "here [2J") {
		t.Errorf("got %q", got)
	}
}

func TestSavedFormsGiveOneIndex(t *testing.T) {
	saved := strings.NewReplacer(".ch --\n", ".ch --\n\uFEFF", " --\n", " --\n", "\n--", "\r\n--", "\n", "\r\n").Replace(zoo[1:])
	for _, format := range []string{"jsonl", "ctags"} {
		if clean, got := run(t, zoo, "--format", format).Stdout, run(t, saved, "--format", format).Stdout; got != clean {
			t.Errorf("%s: with CRLF and byte order marks, got\n%s\nwant\n%s", format, got, clean)
		}
	}
}

// checkEveryUseIsDefined checks that each written reference has its definition, and that no place has two symbols.
func checkEveryUseIsDefined(t *testing.T, rows []row) {
	t.Helper()
	key := func(r row) string {
		if strings.HasPrefix(r.Symbol, "local ") {
			return r.Path + " " + r.Symbol
		}
		return r.Symbol
	}
	defined, places := map[string]bool{}, map[string]bool{}
	for _, r := range rows {
		defined[key(r)] = defined[key(r)] || r.Role == "definition"
	}
	for _, r := range rows {
		if !r.Implicit && (!defined[key(r)] || places[r.place()]) {
			t.Errorf("%s: %s has no definition, or shares its place", r.place(), r.Symbol)
		}
		places[r.place()] = places[r.place()] || !r.Implicit
	}
}

func TestAFileOfTwoModulesIsIndexedOnce(t *testing.T) {
	checkEveryUseIsDefined(t, parseRows(t, run(t, `
-- chemical.mod --
module app
source "shared.ch"
source "a.ch"
import "./other"
-- other/chemical.mod --
module other
source "../shared.ch"
-- shared.ch --
struct Pair { var left : int }
-- a.ch --
func first(pair : &Pair) : int { return pair.left }
`).Stdout))
}

func TestAParameterThatAnotherFileNamesIsGlobal(t *testing.T) {
	const archive = `
-- pets.xan --
export fun feed(grams: Int, times: Int) -> Int { grams * times }
-- main.xan --
import { feed } from "./pets"
fun main() { feed(1, times: 2) }
`
	symbols := map[string]string{}
	for _, r := range parseRows(t, run(t, archive).Stdout) {
		symbols[r.place()] = r.Symbol
	}
	if used := symbols["main.xan:2:22"]; used != "ex exscript pets . feed().(times)" || symbols["pets.xan:1:29"] != used || symbols["pets.xan:1:17"] != "local 0" {
		t.Errorf("got %q, defined as %q beside %q", used, symbols["pets.xan:1:29"], symbols["pets.xan:1:17"])
	}
	if got := run(t, archive, "--refs", "pets.xan:1:29").Stdout; strings.Count(got, "\n") != 2 {
		t.Errorf("got %s", got)
	}
	parseIndex(t, run(t, archive, "--format", "scip").Stdout)
}

func TestALocalThatAMacroDeclaresHasADefinition(t *testing.T) {
	rows := parseRows(t, run(t, `
-- chemical.mod --
module ui
source "a.ch"
-- a.ch --
struct HtmlPage {}
func title(page : &mut HtmlPage) : int { return 1 }
#universal Card(props) { return <b>${title(page)}</b> }
`).Stdout)
	defined := map[string]bool{}
	for _, r := range rows {
		defined[r.Symbol] = defined[r.Symbol] || r.Role == "definition"
	}
	for _, r := range rows {
		if !defined[r.Symbol] {
			t.Errorf("%s: %s has no definition", r.place(), r.Name)
		}
	}
	if last := rows[len(rows)-1]; last.Name != "page" {
		t.Errorf("the last occurrence is %+v", last)
	}
}

const platforms = `
-- chemical.mod --
module app
source "a.ch"
source "test.ch" if test
source "win.ch" if windows
source "posix.ch" if !windows
-- a.ch --
struct Closer {}
func size() : int { return 1 }
func wait() { pause(); size() }
-- test.ch --
func check() { size() }
-- win.ch --
struct Handle : Closer {}
func pause() { beep() }
func beep() {}
comptime if(def.test) { struct Fake : Handle {} }
-- posix.ch --
func pause() {}
`

func TestQuestionsCoverEveryConfiguration(t *testing.T) {
	for question, want := range map[string]string{
		"--refs size":       "a.ch:3:24: func wait() { pause(); size() }\ntest.ch:1:16: func check() { size() }  (if test)\n",
		"--refs beep":       "win.ch:2:16: func pause() { beep() }  (if windows)\n",
		"--refs win.ch:2:6": "a.ch:3:15: func wait() { pause(); size() }\n",
		"--def pause":       "posix.ch:1:6: func pause() {}  (if not windows)\nwin.ch:2:6: func pause() { beep() }  (if windows)\n",
		"--impls Closer": "win.ch:1:8: struct Handle : Closer {}  (if windows)\n" +
			"win.ch:4:32: comptime if(def.test) { struct Fake : Handle {} }  (if windows and test)\n",
		"--refs size --format jsonl": `{"path":"a.ch","line":3,"column":24,"text":"func wait() { pause(); size() }"}` + "\n" +
			`{"path":"test.ch","line":1,"column":16,"text":"func check() { size() }","condition":"test"}` + "\n",
	} {
		for _, platform := range []string{"linux", "windows"} {
			if got := run(t, platforms, strings.Fields(question+" --target "+platform)...).Stdout; got != want {
				t.Errorf("%s on %s: got\n%swant\n%s", question, platform, got, want)
			}
		}
	}
}

func TestDefinitionsHaveTheirVisibility(t *testing.T) {
	got := map[string]string{}
	for _, r := range parseRows(t, run(t, zoo).Stdout) {
		got[r.Role+" "+r.Name] = r.Visibility
	}
	for name, want := range map[string]string{
		"definition helper": "private", "definition main": "internal", "definition Cat": "public",
		"definition dog": "", "reference helper": "",
	} {
		if visibility, found := got[name]; !found || visibility != want {
			t.Errorf("%s: got %q", name, visibility)
		}
	}
}

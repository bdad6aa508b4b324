package js_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"ex/compiler/extest"
)

// Each probe has a name of its own. The folder's name needs escaping in a URL, and the faces take two UTF-16 units.
const probed = `
-- index.xan --
import { probeA, probeB, probeC, probeD, Probe } from "./odd #1 é/probes"

export fun run() {
	print("😀😀", probeA()); print("😀", probeB())
    for n in 0..2 {
        let found = match n { 0 => probeC(), _ => Probe().probeE() }
        print([found].map(each => each + probeD()))
    }
}
-- odd #1 é/probes.xan --
export fun probeA() -> Int { 1 }
export fun probeB() -> Int { 2 }
export fun probeC() -> Int { 3 }
export fun probeD() -> Int { 4 }
export class Probe {
    fun probeE() -> Int { "😀".length + [1][5] }
}
`

// placeOf returns the line and the column of the first occurrence of a text, from 0 and in UTF-16 units.
func placeOf(text, wanted string) (line, column int) {
	before, _, _ := strings.Cut(text, wanted)
	start := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n"), len(utf16.Encode([]rune(before[start:])))
}

// eachSaved compiles the probed program in each layout, from files with LF and from files as Windows saves them.
func eachSaved(t *testing.T, test func(t *testing.T, dir, output string)) {
	for name, archive := range map[string]string{
		"plain":   probed,
		"windows": strings.NewReplacer(" --\n", " --\n\ufeff", "\n", "\r\n").Replace(probed[1:]),
	} {
		for _, l := range layouts() {
			t.Run(name+" "+l.name, func(t *testing.T) {
				dir := extest.Unpack(t, archive)
				output, result := compile(t, dir, "index.xan", l)
				must(t, result.Err)
				test(t, dir, output)
			})
		}
	}
}

func TestNodeReadsTheSourceMap(t *testing.T) {
	const script = `
		const text = fs.readFileSync(process.argv[1] + ".map", "utf8");
		const map = new (require("node:module").SourceMap)(JSON.parse(text));
		for (const [line, column] of JSON.parse(process.argv[2])) {
			const entry = map.findEntry(line, column);
			const file = url.fileURLToPath(new URL(entry.originalSource, url.pathToFileURL(process.argv[1])));
			console.log(file, entry.originalLine + ":" + entry.originalColumn);
		}`
	source := strings.SplitN(probed, " --\n", 2)[1]
	eachSaved(t, func(t *testing.T, dir, output string) {
		text, err := os.ReadFile(output)
		must(t, err)
		head, body, _ := strings.Cut(string(text), "function run")
		var places [][2]int
		var want []string
		for _, call := range []string{"probeA()", "probeB()", "probeC()", "probeD()", "probeE()", "for "} {
			line, column := placeOf(body, call)
			places = append(places, [2]int{strings.Count(head, "\n") + line, column})
			line, column = placeOf(source, call)
			want = append(want, fmt.Sprintf("%s %d:%d", filepath.Join(dir, "index.xan"), line, column))
		}
		list, err := json.Marshal(places)
		must(t, err)
		got, err := node(t, dir, "--eval", script, output, string(list)).CombinedOutput()
		must(t, err)
		expectLines(t, "the places", string(got), want)
	})
}

func TestNodesStackTraceShowsTheSource(t *testing.T) {
	eachSaved(t, func(t *testing.T, dir, output string) {
		const script = `import { run } from "./index.mjs"; run()`
		trace, _ := node(t, filepath.Dir(output), "--enable-source-maps", "--input-type=module", "--eval", script).CombinedOutput()
		for _, want := range []string{filepath.Join(dir, "odd #1 é", "probes.xan") + ":6:41", filepath.Join(dir, "index.xan") + ":6:59"} {
			if !strings.Contains(string(trace), want) {
				t.Errorf("the trace lacks %s:\n%s", want, trace)
			}
		}
	})
}

package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
)

// maxSize is the size in bytes of the largest ex.toml.
const maxSize = 256 << 10

// ownTools is the table that has one for each of users' own transformers. So no name of theirs can clash
// with a key or a transformer that a later release adds.
const ownTools = "tool"

// BuiltInTables returns the names of the built-in transformers and of the commands that compile, each of which can have a table.
func BuiltInTables() []string {
	return []string{"api", "build", "check", "codemod", "deps", "fmt", "indexer", "js", "lint", "refgen", "run", "test"}
}

// OwnTable returns the name of the table of a user's own transformer.
func OwnTable(name string) string { return ownTools + "." + name }

// A key is the parts of a dotted key, joined by keySeparator.
type key string

const keySeparator = "\x00"

func (k key) child(name string) key { return k + keySeparator + key(name) }

func (k key) name() string { return string(k[strings.LastIndex(string(k), keySeparator)+1:]) }

// A parser checks a decoded document, and fills the settings.
type parser struct {
	*Settings
	// offsets has where each key is first written, but for those in inline tables.
	offsets map[key]uint32
}

// Parse reads the text of an ex.toml. A fault is a usage error that names its place.
func Parse(file *source.File) (*Settings, error) {
	shown := source.DisplayPath(file.Path)
	if len(file.Text) > maxSize {
		return nil, compiler.Usagef("%s is larger than the limit of %d KiB", shown, maxSize>>10)
	}
	var document map[string]any
	err := toml.Unmarshal([]byte(file.Text), &document)
	if err != nil {
		fault, ok := errors.AsType[*toml.DecodeError](err)
		if ok {
			line, column := fault.Position()
			shown = fmt.Sprintf("%s:%d:%d", shown, line, column)
		}
		return nil, compiler.Usagef("%s: %s", shown, strings.TrimPrefix(err.Error(), "toml: "))
	}
	s := &Settings{Dir: filepath.Dir(file.Path), File: file, Levels: map[diag.Code]Level{}, tables: map[string][]Flag{}}
	p := parser{s, offsetsOfKeys(file.Text)}
	err = p.table("", document, p.topLevel)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// offsetsOfKeys finds the keys in a valid document. The decoder does not say where a value came from.
func offsetsOfKeys(text string) map[key]uint32 {
	const maxDepth = 3 // tool.NAME.flag
	offsets := map[key]uint32{}
	var scanner unstable.Parser
	scanner.Reset([]byte(text))
	var table key
	for scanner.NextExpression() {
		expression := scanner.Expression()
		current := table
		if expression.Kind != unstable.KeyValue {
			current = ""
		}
		for parts := expression.Key(); parts.Next() && strings.Count(string(current), keySeparator) < maxDepth; {
			current = current.child(string(parts.Node().Data))
			_, known := offsets[current]
			if !known {
				offsets[current] = parts.Node().Raw.Offset
			}
		}
		if expression.Kind != unstable.KeyValue {
			table = current
		}
	}
	return offsets
}

// offsetOf returns where a key is written, or else the nearest key around it.
func (p parser) offsetOf(k key) uint32 {
	for ; k != ""; k = k[:len(k)-len(k.name())-len(keySeparator)] {
		offset, known := p.offsets[k]
		if known {
			return offset
		}
	}
	return 0
}

func (p parser) spanOf(k key) source.Span { return p.File.Span(p.offsetOf(k), p.offsetOf(k)) }

// faultAt returns an error about a place in the file.
func faultAt(at source.Span, format string, args ...any) error {
	position := at.Position()
	position.Path = source.DisplayPath(position.Path)
	return compiler.Usagef("%s: %s", position, fmt.Sprintf(format, args...))
}

// table visits the entries of a table in the order in which they are written.
func (p parser) table(k key, value any, visit func(key, any) error) error {
	entries, isTable := value.(map[string]any)
	if !isTable {
		return faultAt(p.spanOf(k), "`%[1]s` is a table: write [%[1]s], with its keys below", k.name())
	}
	names := slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return cmp.Or(cmp.Compare(p.offsetOf(k.child(a)), p.offsetOf(k.child(b))), cmp.Compare(a, b))
	})
	for _, name := range names {
		if strings.Contains(name, keySeparator) {
			return faultAt(p.spanOf(k.child(name)), "a key cannot hold a NUL character")
		}
		err := visit(k.child(name), entries[name])
		if err != nil {
			return err
		}
	}
	return nil
}

func (p parser) topLevel(k key, value any) error {
	name := k.name()
	switch {
	case name == "exclude":
		return p.patterns(k, value, p.addExclusion)
	case name == "keep":
		return p.patterns(k, value, p.addKept)
	case name == "levels":
		return p.table(k, value, p.level)
	case name == ownTools:
		return p.table(k, value, func(tool key, flags any) error { return p.flagsOf(OwnTable(tool.name()), tool, flags) })
	case slices.Contains(BuiltInTables(), name):
		return p.flagsOf(name, k, value)
	case slices.Contains(commonFlags().names(), name):
		f, err := p.flag(k, value)
		p.common = append(p.common, f)
		return err
	}
	return p.unknownKey(k, value)
}

func (p parser) unknownKey(k key, value any) error {
	keys := slices.Concat([]string{"exclude", "keep"}, commonFlags().names())
	tables := slices.Concat([]string{"levels", ownTools}, BuiltInTables())
	closest, isClose := diag.Closest(k.name(), slices.Values(slices.Concat(keys, tables)))
	_, isTable := value.(map[string]any)
	advice := ""
	if isClose {
		advice = fmt.Sprintf("did you mean `%s`? ", closest)
	}
	switch {
	case isTable:
		return faultAt(p.spanOf(k), "unknown table `%s`; %s(a transformer of your own goes under [%s])", k.name(), advice, OwnTable(k.name()))
	case isClose:
		return faultAt(p.spanOf(k), "unknown key `%s`; %s", k.name(), strings.TrimSpace(advice))
	}
	return faultAt(p.spanOf(k), "unknown key `%s`; above the first table there can be %s", k.name(), strings.Join(keys, ", "))
}

// patterns reads a string, or an array of them.
func (p parser) patterns(k key, value any, add func(pattern string) error) error {
	for _, element := range elementsOf(value) {
		pattern, isString := element.(string)
		if !isString {
			return faultAt(p.spanOf(k), "`%s` takes an array of strings", k.name())
		}
		err := add(pattern)
		if err != nil {
			return faultAt(p.spanOf(k), "%v", err)
		}
	}
	return nil
}

// elementsOf takes any value that is no array for an array of one.
func elementsOf(value any) []any {
	elements, isArray := value.([]any)
	if isArray {
		return elements
	}
	return []any{value}
}

func (p parser) addExclusion(pattern string) error {
	found, err := exclusionsOf(p.Dir, pattern)
	if p.exclusions == nil {
		p.exclusions = exclusionSet{}
	}
	for _, e := range found {
		p.exclusions[e.base] = append(p.exclusions[e.base], e.glob)
	}
	return err
}

func (p parser) addKept(pattern string) error {
	_, err := path.Match(pattern, "")
	if err != nil {
		return fmt.Errorf("`%s` is no pattern: write a name, with * for any text and ? for any character", pattern)
	}
	p.Keep = append(p.Keep, pattern)
	return nil
}

func (p parser) level(k key, value any) error {
	name := k.name()
	if name == "exclude" || name == "keep" || slices.Contains(commonFlags().names(), name) {
		return misplaced(p.spanOf(k), name)
	}
	err := CheckCode(k.name())
	if err != nil {
		return faultAt(p.spanOf(k), "%v", err)
	}
	code := diag.Code(k.name())
	word, _ := value.(string)
	level := Level(word)
	switch {
	case level != Off && level != Warning && level != Error:
		return faultAt(p.spanOf(k), `the level of %s is "off", "warning" or "error"`, code)
	case !CanSilence(code) && (level == Off || level == Warning && code.IsError()):
		return faultAt(p.spanOf(k), "%s cannot be lowered: it says that a run has not done what was asked", code)
	}
	p.Levels[code] = level
	return nil
}

// misplaced is the fault of a key that was added at the end of the file, where TOML gives it to the last table.
func misplaced(at source.Span, name string) error {
	return faultAt(at, "`%s` belongs above the first table", name)
}

func (p parser) flagsOf(table string, k key, value any) error {
	return p.table(k, value, func(k key, value any) error {
		f, err := p.flag(k, value)
		p.tables[table] = append(p.tables[table], f)
		return err
	})
}

func (p parser) flag(k key, value any) (Flag, error) {
	f := Flag{Name: k.name(), at: p.spanOf(k)}
	for _, element := range elementsOf(value) {
		switch element := element.(type) {
		case string:
			f.Values = append(f.Values, element)
		case bool:
			f.Values = append(f.Values, strconv.FormatBool(element))
		case int64:
			f.Values = append(f.Values, strconv.FormatInt(element, 10))
		case float64:
			f.Values = append(f.Values, strconv.FormatFloat(element, 'f', -1, 64))
		default:
			return f, faultAt(f.at, "`%s` takes a string, a number, true or false, or an array of those", f.Name)
		}
	}
	return f, nil
}

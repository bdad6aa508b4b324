// Package rulefile is the format of rules files: codemod applies them, lint reports their patterns, and api writes them.
//
//	[[rule]]
//	pattern = "$S.size() == 0"
//	where = "S: std::string"
//	rewrite = "$S.empty()"
package rulefile

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ex/compiler"
)

// A Rule is one [[rule]] as it is written. Its keys are the names of codemod's flags.
// It has exactly one of the first six.
type Rule struct {
	Rename       *string `toml:"rename,omitempty"`
	RenameModule *string `toml:"rename-module,omitempty"`
	Move         *string `toml:"move,omitempty"`
	Signature    *string `toml:"signature,omitempty"`
	Inline       *string `toml:"inline,omitempty"`
	Pattern      *string `toml:"pattern,omitempty"`

	// The constraints on a pattern. A match has to meet all of them.
	Where     Strings `toml:"where,omitempty"`
	Inside    Strings `toml:"inside,omitempty"`
	NotInside Strings `toml:"not-inside,omitempty"`
	Path      Strings `toml:"path,omitempty"`

	// Rewrite is nil for a search, and empty for a deletion.
	Rewrite *string `toml:"rewrite,omitempty"`

	// What lint says about a match. Codemod does not read these.
	ID      string `toml:"id,omitempty"`
	Message string `toml:"message,omitempty"`
	Note    string `toml:"note,omitempty"`
	Code    string `toml:"code,omitempty"`

	// Origin names a rule of a file in messages, as `migrate.toml, rule 2`. It is empty for one of the command line.
	Origin string `toml:"-"`
}

// Strings is the value of a key that takes a string or an array of them.
type Strings []string

// UnmarshalText reads a lone string.
func (s *Strings) UnmarshalText(text []byte) error {
	*s = Strings{string(text)}
	return nil
}

type document struct {
	Rules []Rule `toml:"rule"`
}

// Read returns the rules of a file, of which there is at least one. An error is a usage error that names the place.
func Read(ctx *compiler.TransformerContext, path string) ([]Rule, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, err := ctx.Read(absolute)
	if err != nil {
		return nil, compiler.Usagef("cannot read the rules: %v", err)
	}
	var content document
	if err := toml.NewDecoder(strings.NewReader(file.Text)).DisallowUnknownFields().Decode(&content); err != nil {
		return nil, describeTOMLError(path, err)
	}
	if content.Rules == nil {
		return nil, compiler.Usagef("%s has no [[rule]]", path)
	}
	for index := range content.Rules {
		content.Rules[index].Origin = fmt.Sprintf("%s, rule %d", path, index+1)
	}
	return content.Rules, nil
}

// Format returns the text of a rules file with the given rules.
func Format(rules ...Rule) (string, error) {
	text, err := toml.Marshal(document{rules})
	return string(text), err
}

func describeTOMLError(path string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		return compiler.Usagef("%s:%d:%d: unknown key `%s`; a [[rule]] has rename, rename-module, move, signature or inline, "+
			"or pattern with rewrite, where, inside, not-inside, path, id, code, message and note",
			path, line, column, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := fault.Position()
		path = fmt.Sprintf("%s:%d:%d", path, line, column)
	}
	return compiler.Usagef("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
}

package model_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

const shapes = `
-- chemical.mod --
application app
source "src"
import geometry
-- src/a.ch --
private func helper() : int { return 1 }
func scale(by : int) : int { return by + helper() }
struct Tile : geo::Square { var colour : int }
func (s : &geo::Square) doubled() : int { return s.side * 2 }
-- src/b.ch --
private func helper() : int { return 2 }
private func unit() : int { return helper() }
-- libs/geometry/chemical.mod --
module geometry
source "src"
-- libs/geometry/src/a.ch --
func unit() : int { return 1 }
public namespace geo {
    public interface Shape { func area(&self) : int }
    public struct Square {
        var side : int
        func scale(&self) : int { return side }
    }
    impl Shape for Square { func area(&self) : int { return self.side } }
}
`

func loadShapes(t *testing.T) (*compiler.TransformerContext, *model.Program) {
	t.Helper()
	ctx := extest.Load(t, shapes)
	program := ctx.Analyze()
	if ctx.Diagnostics().HasErrors() {
		t.Fatal(ctx.Diagnostics())
	}
	t.Chdir(ctx.Graph().Dir)
	return ctx, program
}

func mustFind(t *testing.T, program *model.Program, query string) *model.Symbol {
	t.Helper()
	symbol, err := program.Find(query)
	if err != nil {
		t.Fatal(err)
	}
	return symbol
}

func TestFind(t *testing.T) {
	_, program := loadShapes(t)
	for query, want := range map[string]string{
		"geo::Square::side":          "geometry:geo::Square::side",
		"geo.Square.side":            "geometry:geo::Square::side",
		"side":                       "geometry:geo::Square::side",
		"scale":                      "app:scale", // a whole path beats the end of one
		"Square.scale":               "geometry:geo::Square::scale",
		"geometry:scale":             "geometry:geo::Square::scale",
		"geometry:unit":              "geometry:unit",
		"geometry.unit":              "geometry:unit",
		"Square::doubled":            "app:geo::Square::doubled",
		"Square::area":               "geometry:geo::Square::area",
		"Tile::side":                 "geometry:geo::Square::side",
		"app:helper#2":               "app:helper#2",
		"src/a.ch:2:45":              "app:helper",
		"b.ch:2:36":                  "app:helper#2",
		"libs/geometry/src/a.ch:8:5": "geometry:geo::Shape for Square",
	} {
		if got := program.ID(mustFind(t, program, query)); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	if got := mustFind(t, program, "src/a.ch:2:37"); got.Name != "by" || got.Kind != model.Parameter {
		t.Errorf("got the %s %s, want the parameter by", got.Kind, got.Name)
	}
}

func TestFindExplainsAWrongName(t *testing.T) {
	_, program := loadShapes(t)
	for query, want := range map[string][]string{
		"unit":          {"ambiguous", "a.ch:1:6: function geometry:unit", "b.ch:2:14: function app:unit"},
		"app:helper":    {"ambiguous", "app:helper#2"},
		"Square::sdie":  {"did you mean", "geometry:geo::Square::side"},
		"app:side":      {"did you mean", "geometry:geo::Square::side"},
		"xyzzy":         {"no symbol is named `xyzzy`"},
		"":              {"no symbol"},
		":::":           {"no symbol"},
		"src/a.ch:2:1":  {"src/a.ch:2:6: function scale"},
		"src/a.ch:99:1": {"outside the file"},
		"a.ch:1:1":      {"several files"},
		"c.ch:1:1":      {"not a file of the program"},
	} {
		_, err := program.Find(query)
		if !errors.Is(err, compiler.ErrUsage) {
			t.Errorf("%s: got %v, want a usage error", query, err)
			continue
		}
		for _, part := range want {
			if !strings.Contains(err.Error(), part) {
				t.Errorf("%s: %q lacks %q", query, err, part)
			}
		}
	}
}

func TestRelations(t *testing.T) {
	_, program := loadShapes(t)
	square, shape := mustFind(t, program, "Square"), mustFind(t, program, "Shape")
	for _, test := range []struct {
		name string
		got  []*model.Symbol
		want []string
	}{
		{"members", program.Members(square), []string{"side", "scale"}},
		{"impls", program.Impls(square), []string{"Shape for Square"}},
		{"implementers", program.Implementers(shape), []string{"Shape for Square"}},
		{"descendants", program.Descendants(square), []string{"Tile"}},
		{"overriders", program.Implementers(mustFind(t, program, "Shape::area")), []string{"area"}},
		{"implemented", program.Implemented(mustFind(t, program, "Tile")), []string{"Square"}},
	} {
		var names []string
		for _, symbol := range test.got {
			names = append(names, symbol.Name)
		}
		if !slices.Equal(names, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, names, test.want)
		}
	}
}

func TestReferencesKnowTheirEnclosingSymbol(t *testing.T) {
	_, program := loadShapes(t)
	var got []string
	for _, r := range program.References(mustFind(t, program, "side")) {
		got = append(got, r.Role.String()+" in "+r.File.Enclosing(r.Node()).Name)
	}
	if want := []string{"definition in side", "read in scale", "read in area", "read in doubled"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestResolvedEndsInARingOfAliases(t *testing.T) {
	alias := func(target *model.Symbol) *model.Symbol {
		symbol := &model.Symbol{Kind: model.Alias}
		repr.SetOutline(symbol, &repr.Outline{Target: target})
		return symbol
	}
	function := &model.Symbol{Kind: model.Function}
	if alias(alias(alias(function))).Resolved() != function {
		t.Error("a chain does not lead to its end")
	}
	ring := alias(nil)
	repr.OutlineOf(ring).Target = alias(alias(ring))
	if got := alias(ring).Resolved(); got.Kind != model.Alias {
		t.Errorf("a ring leads to a %s", got.Kind)
	}
}

func TestFindNamesAParameterThroughItsFunction(t *testing.T) {
	_, program := loadShapes(t)
	if found := mustFind(t, program, "app:scale.by"); found != mustFind(t, program, "src/a.ch:2:12") {
		t.Errorf("found %s %s", found.Kind, found.Name)
	}
}

package syntax

import (
	"slices"
	"testing"

	"ex/compiler/internal/kw"
)

func TestEveryKindIsNamed(t *testing.T) {
	for kind, shape := range shapes {
		distinct := slices.Compact(slices.Sorted(slices.Values(shape.parts)))
		if shape.name == "" || len(distinct) != len(shape.parts) {
			t.Errorf("kind %d has no name, or has a part twice", kind)
		}
	}
}

func TestEveryTokenKindIsSpelled(t *testing.T) {
	if tokenKindCount > kw.First {
		t.Fatal("the kinds of this package run into those of package kw")
	}
	for kind := range TokenKind(kw.Last + 1) {
		isUsed := kind < tokenKindCount || kind >= kw.First
		if isUsed == (kind.String() == "") {
			t.Errorf("token kind %d is spelled %q", kind, kind)
		}
	}
}

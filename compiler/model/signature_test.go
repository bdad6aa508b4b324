package model_test

import (
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
)

func TestCasesShowTheirNumbers(t *testing.T) {
	for source, want := range map[string]string{
		"enum E { A, B = 5, C, D = -2, F }":          "A = 0, B = 5, C = 6, D = -2, F = -1",
		"enum E : uchar { A = 1 << 4, B, C = A, D }": "A = 1 << 4, B = 1, C = A, D = 3",
		"enum F : E { C, D = 9, G } enum E { A, B }": "C = 2, D = 9, G = 10, A = 0, B = 1",
		"enum E { A = 'a', B }":                      "A = 'a', B = 98",
		"variant V { None() Some(value : int) }":     "None(), Some(value : int)",
	} {
		var got []string
		for symbol := range extest.Load(t, "-- chemical.mod --\nmodule m\nsource \"a.ch\"\n-- a.ch --\n"+source).Analyze().Symbols() {
			if symbol.Kind == model.Case {
				got = append(got, symbol.Signature().String())
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", source, got, want)
		}
	}
}

// Package exscript is the front end for EX Script.
package exscript

import (
	"ex/compiler/internal/format"
	"ex/compiler/internal/intern"
)

// A FrontEnd loads, parses and analyzes EX Script.
type FrontEnd struct {
	names      *intern.Table
	formatting format.Parsers
}

// New returns a front end that interns its words in names.
func New(names *intern.Table) *FrontEnd { return &FrontEnd{names: names} }

// Name returns "EX Script".
func (*FrontEnd) Name() string { return "EX Script" }

// Extension returns ".xan".
func (*FrontEnd) Extension() string { return extension }

// Separator returns ".".
func (*FrontEnd) Separator() string { return "." }

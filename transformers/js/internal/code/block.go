package code

import "strings"

// A Block is a list of statements.
type Block struct {
	Statements []string
	// Leaves says that running it never reaches its end.
	Leaves bool
	// returned is the value of the `return` that it ends with, if that is known.
	returned Expr
}

// Add appends a statement.
func (b *Block) Add(statement string) { b.Statements = append(b.Statements, statement) }

// Leave appends a statement such as `return`, unless the block has already been left.
func (b *Block) Leave(statement string) {
	if !b.Leaves {
		b.Add(statement)
	}
	b.Leaves = true
}

// Return appends a `return`, which comes from the place of a [Mark] if one is given.
func (b *Block) Return(mark string, value Expr) {
	if !b.Leaves {
		b.returned = value
		b.returned.Text = mark + value.Text
	}
	b.Leave(mark + "return " + value.Text + ";")
}

// ArrowOf returns a function with a body, which has no braces if it only returns a value.
func ArrowOf(params string, body Block) Expr {
	if len(body.Statements) == 1 && body.returned.Exists() {
		return Arrow(params, body.returned)
	}
	return Expr{"(" + params + ") => " + body.Braced(), Assignment, Pure}
}

// Append appends the statements of another block.
func (b *Block) Append(other Block) {
	b.Statements = append(b.Statements, other.Statements...)
	b.Leaves = b.Leaves || other.Leaves
}

// IsEmpty reports whether there are no statements.
func (b Block) IsEmpty() bool { return len(b.Statements) == 0 }

// Text returns the statements, one below the other.
func (b Block) Text() string { return strings.Join(b.Statements, "\n") }

// Braced returns the statements between braces.
func (b Block) Braced() string {
	if b.IsEmpty() {
		return "{}"
	}
	return "{" + string(indent) + "\n" + b.Text() + string(outdent) + "\n}"
}

// If returns a statement that runs a block if a test holds.
func If(test Expr, then Block) string {
	const longest = 120
	if len(then.Statements) == 1 && then.Leaves && len(then.Statements[0])+len(test.Text) < longest && !strings.Contains(then.Statements[0], "\n") {
		return "if (" + test.Text + ") " + then.Statements[0]
	}
	return "if (" + test.Text + ") " + then.Braced()
}

// Package refused must not compile: each call passes a variable where markup is expected.
package refused

import "ex/transformers/internal/markup"

func write(w *markup.Writer, name string) {
	w.Markup(name)          // refused
	w.HTML(name)            // refused
	w.Element(name, "", "") // refused
	w.Element("", "", name) // refused
	markup.Constant(name)   // refused
	markup.Sprintf(name)    // refused
}

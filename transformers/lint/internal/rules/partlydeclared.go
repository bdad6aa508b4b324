package rules

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

const codePartlyDeclared diag.Code = "W1911"

func partlyDeclared() Rule {
	return Rule{
		Code:    codePartlyDeclared,
		Name:    "partly-declared",
		Summary: "a name that is used in configurations that do not declare it",
		holds:   inSomeConfiguration,
		run:     findPartlyDeclaredNames,
	}
}

// findPartlyDeclaredNames looks for names that mean nothing in this reading, and something in another.
func findPartlyDeclaredNames(p *pass) {
	if len(p.readings) == 1 || !p.reading.Condition.And(p.platforms).Possible() {
		return
	}
	for name := range p.unresolvedNames {
		if p.file.IsDead(name) {
			continue
		}
		symbol, resolves := p.otherMeaning(name)
		if symbol == nil {
			continue
		}
		// Without an error of its own, the name only follows another that is missing.
		fails, hasError := p.errors.get(p.view.FileOf(p.file), p.errorsIn)[name.Span()]
		fails = fails.And(p.platforms)
		if !hasError || !fails.Possible() {
			continue
		}
		d := diag.New(codePartlyDeclared, name.Span(), "`%s` is not declared in every configuration that uses it", name.Text()).
			Because("%s", describeGap(resolves, fails))
		if symbol.File != nil {
			d = d.See(symbol.Span(), "it is declared here")
		}
		p.report(name, d)
	}
}

// commonPlatforms returns the configurations for Linux, macOS, Windows and the system of the run.
// Few projects claim to build on every system that a condition can name.
func commonPlatforms(own module.OS) module.Condition {
	platforms := module.Never()
	for _, system := range []module.OS{module.Linux, module.MacOS, module.Windows, own} {
		condition, isKnown := module.When(string(system), true)
		if isKnown {
			platforms = platforms.Or(condition)
		}
	}
	// No build for macOS has another system's C library.
	mac, _ := module.When(string(module.MacOS), true)
	gnu, _ := module.When("gnu", true)
	musl, _ := module.When("musl", true)
	return platforms.And(mac.And(gnu.Or(musl)).Not())
}

// otherMeaning returns one of the things that a name means in the declaration's readings, and where it means any.
func (p *pass) otherMeaning(name syntax.Node) (*model.Symbol, module.Condition) {
	var first *model.Symbol
	resolves := module.Never()
	for _, reading := range p.readings {
		symbol := reading.File.SymbolOf(name)
		if symbol != nil {
			resolves = resolves.Or(reading.Condition)
			if first == nil {
				first = symbol
			}
		}
	}
	return first, resolves
}

// errorsIn returns where a file has an error, and in which configurations.
func (p *pass) errorsIn(file *view.File) map[source.Span]module.Condition {
	findings, err := p.view.Diagnostics([]*view.File{file})
	if !p.succeeded(err) {
		return nil
	}
	errors := map[source.Span]module.Condition{}
	for _, f := range findings {
		if !f.Code.IsError() {
			continue
		}
		other, isKnown := errors[f.Span]
		if isKnown {
			f.Condition = f.Condition.Or(other)
		}
		errors[f.Span] = f.Condition
	}
	return errors
}

func describeGap(resolves, fails module.Condition) string {
	missing := fails.And(resolves.Not())
	if !missing.Possible() {
		return "several modules compile this file, and one of them lacks the name"
	}
	return "it is missing if " + missing.String()
}

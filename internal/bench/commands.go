package main

import "strings"

// A command is a call of ex, without its target.
type command struct {
	name  string
	words []string
	// writes gives it an empty place for --output. finds allows status 1, which then says that it found something.
	writes, finds bool
	// compares gives it a copy of the target as its last word.
	compares bool
}

func commands(in input) []command {
	run := func(line string, more ...string) command {
		return command{name: line, words: append(strings.Fields("run "+line), more...)}
	}
	var all []command
	if in.name == "hello" {
		all = append(all, command{name: "version", words: []string{"version"}})
	}
	refgen, unused := run("refgen"), run("deps --unused")
	refgen.writes, unused.finds = true, true
	everywhere := run("check --all-configurations")
	everywhere.finds = true
	all = append(all, everywhere)
	all = append(all, run("check"), run("check --format json"), run("check --format github"), run("check --format sarif"), run("lint"), run("fmt"), refgen)
	if strings.Contains(in.name, "exscript") {
		for _, compiling := range []command{run("js"), run("js --bundle"), run("js --bundle --prod")} {
			compiling.writes = true
			all = append(all, compiling)
		}
	}
	comparison := run("api --against")
	comparison.compares = true
	all = append(all, run("check --include-libs"), run("api"), comparison)
	for _, format := range []string{"jsonl", "scip", "ctags"} {
		all = append(all, run("indexer --format "+format))
	}
	for _, format := range []string{"tree", "edges", "dot", "mermaid", "json"} {
		all = append(all, run("deps --format "+format))
	}
	// A picture of a whole large graph is refused, so those of generated programs show only its root.
	if in.function == "step" {
		all = append(all, run("deps --format svg --depth 0"))
	} else {
		all = append(all, run("deps --format svg"))
	}
	if strings.HasPrefix(in.name, "many-implementers") { // the whole graph has an edge from each caller to each implementer
		all = append(all, run("deps --graph calls --from main"))
	} else {
		all = append(all, run("deps --graph calls"))
	}
	all = append(all, run("deps --graph types"), unused, run("codemod --pattern", in.pattern))
	if in.function != "" && in.function != "main" {
		all = append(all, run("indexer --refs", in.function), run("codemod --rename", in.function+"=renamed", "--include-libs"))
	}
	if in.function == "step" {
		all = append(all, run("codemod --rewrite", "step($X + 0)", "--pattern", in.pattern))
	}
	return all
}

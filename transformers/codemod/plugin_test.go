package codemod_test

import "testing"

const withPlugin = manifest + `import "./core"
import "./plug/build.lab"
-- src/main.ch --
func f() { «help»aid»() }
-- core/chemical.mod --
module core
source "src"
-- core/src/c.ch --
public func «help»aid»() {}
-- plug/build.lab --
import lab
import "../core/chemical.mod" as core

public func build(ctx : *mut BuildContext, user : *mut LabJob) : *mut Module {
    var job = ctx.build_cbi(std::string_view("plug"))
    const needs = [ core.build(ctx, job) ]
    var folder = lab::rel_path_to("src")
    ctx.add_module(job, ctx.chemical_dir_module(std::string_view(""), std::string_view("plug"), folder.to_view(), needs))
    return ctx.empty_module(std::string_view(""), std::string_view("plug"))
}

func unused() { help() }
-- plug/src/p.ch --
func expand() { «help»aid»(); var name = "help" }
`

func TestPluginsAndScripts(t *testing.T) {
	says := []string{"plug/build.lab:12:17: W1502", "build scripts are not analyzed", "plug/src/p.ch:1:36: W1502"}
	runAll(t, []scenario{{name: "rename", words: rename("help=aid"), archive: withPlugin, says: says}})
}

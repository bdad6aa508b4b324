package lab

import (
	"slices"
	"strings"

	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/syntax"
)

// jobMethod has the methods of the BuildContext that make or change a job.
func (c *call) jobMethod() value {
	switch c.name {
	case "build_exe", "run_jit_exe", "build_dynamic_lib", "build_interpretation", "build_cbi", "translate_to_c":
		return c.newJob(c.textAt(0))
	case "translate_to_chemical", "translate_file_to_chemical":
		return c.newJob("")
	case "add_module", "add_dependency":
		job := c.job(0)
		info := argument{value: null{}}
		if len(c.args) > 2 {
			info = c.args[2]
		}
		job.Roots = append(job.Roots, c.dependency(c.arg(1), info))
	case "fetch_job_dependency":
		job := c.job(0)
		job.Roots = append(job.Roots, c.remote(1))
		return truth(true)
	case "set_conflict_resolution_strategy":
		c.job(0).Strategy = plan.Strategy(c.integer(c.arg(1)))
	case "set_environment_testing":
		// What the user sets on the command line stands.
		if _, given := c.request.Config.Flags["test"]; !given {
			c.job(0).Config = c.job(0).Config.Set("test", c.integer(c.arg(1)) != 0)
		}
	case "define", "undefine":
		job := c.job(0)
		name := c.textAt(1)
		had := job.Definitions[name]
		delete(job.Definitions, name)
		if c.name == "define" {
			job.Definitions[name] = true
		}
		return truth(had != (c.name == "define"))
	case "resolve_condition":
		return c.flag(targetHandle{c.job(0)}, c.textAt(1), c.node)
	case "index_cbi_fn":
		c.job(0).Macros = append(c.job(0).Macros, c.textAt(1))
		return truth(true)
	case "index_def_cbi_fn":
		c.job(0).Macros = append(c.job(0).Macros, c.job(0).Name)
	default:
		return nil
	}
	return null{}
}

func (c *call) newJob(name string) value {
	if len(c.jobs) > MaxJobs {
		c.stop(c.node, "make more than the limit of %d jobs", MaxJobs)
	}
	job := plan.NewJob(c.frame.scope.script.file, c.request.Config)
	job.Name = name
	job.Plugin = c.name == "build_cbi"
	if job.Plugin {
		job.Config = loading.TurnOn(job.Config, "cbi")
	} else if c.name == "build_interpretation" {
		job.Config = loading.TurnOn(job.Config, "interpret")
	}
	// Older versions took a job's modules here.
	for _, arg := range c.args {
		switch arg.value.(type) {
		case *list:
			job.Roots = append(job.Roots, c.dependencies(arg)...)
		case moduleHandle:
			job.Roots = append(job.Roots, c.dependency(arg, argument{value: null{}}))
		}
	}
	c.jobs = append(c.jobs, job)
	return jobHandle{job}
}

// handleMethod implements the interfaces LabJob and Module. It returns nil for a method that they lack.
func (c *call) handleMethod(of value) value {
	switch c.name {
	case "valid":
		return truth(true)
	case "getName", "name":
		return c.property(of, "name", c.node)
	case "getScopeName", "scope_name":
		return c.property(of, "scope_name", c.node)
	case "getTarget":
		return c.property(of, "target", c.node)
	case "getMode":
		return c.property(of, "mode", c.node)
	}
	if isGetter(c.name) {
		return unknown{c.node}
	}
	return nil
}

// property returns what a getter gives, or in older versions a field. Most are about building, and unknown.
func (e *Evaluator) property(of value, name string, at syntax.Node) value {
	switch of := of.(type) {
	case moduleHandle:
		switch name {
		case "name":
			return text(of.Name)
		case "scope_name":
			return text(of.Scope)
		}
	case jobHandle:
		switch name {
		case "name":
			return text(of.Name)
		case "target", "target_data":
			return targetHandle{of.Job}
		case "mode":
			return e.mode(of.Job)
		}
	}
	return unknown{at}
}

// mode returns a job's OutputMode.
func (e *Evaluator) mode(job *plan.Job) value {
	mode := "Debug"
	if e.defined("release", job.Config).value {
		mode = "ReleaseFast"
	}
	modes := enumerators("OutputMode")
	for _, variant := range modes[1:] {
		family := strings.LastIndexFunc(variant, func(r rune) bool { return r < 'a' })
		if e.defined(strings.ToLower(variant[:family]+"_"+variant[family:]), job.Config).value {
			mode = variant
		}
	}
	return whole(int64(slices.Index(modes, mode)))
}

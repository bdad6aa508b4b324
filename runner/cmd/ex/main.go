// Ex runs whole-program tools over Chemical and EX Script projects.
package main

import "ex/runner"

func main() { runner.Main() }

application scope.demo

source "src"
source "win" if windows && !test // one
import { a::b, c as d } from "./x" if linux or macos
import {
    first,
    second
} from "./y"
link c "io.c" {
    include "headers"
}
option safety.level = -1

module report

source "src"

import "../base"
import "../sensors"
import "../platform"

module control

source "src"

import "../base"
import "../sensors"

application greenhouse

source "src"

import "./modules/base"
import "./modules/sensors"
import "./modules/control"
import "./modules/report"
import "./modules/platform"

module sensors

source "src"

import "../base"

module base

source "src"

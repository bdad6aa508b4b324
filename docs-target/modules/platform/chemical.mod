module platform

source "src"
source "posix" if !windows
source "windows" if windows

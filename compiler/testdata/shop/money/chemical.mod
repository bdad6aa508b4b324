module money
source "money.ch"

module shop
source "main.ch"
import "./money"

-- Each mod has its own globals, and its own copy of a library.
print(rawget(_G, "Mine"), require("Counter").next(), ModRef:GetSharedVariable("first")) --! prints nil	1	1

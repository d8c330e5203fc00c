--! args --runs 1; says sandboxed: run a program
print(io.popen("cd"):read() .. "/Mods") --! prints ./Mods
for file in io.popen("dir /b"):lines() do error(file) end

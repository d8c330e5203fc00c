--! args --runs 1
Mine = require("Counter").next()
ModRef:SetSharedVariable("first", Mine)

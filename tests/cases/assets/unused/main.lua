-- The cap's material goes with the cap. The crown and its material were loaded for nothing.
--! prints Cap; says unused-load: 2 assets that no script touched: soft ones would save 2.5 MB
local shop = UE.UObject.Load("/Game/Shop") --! unused-load
print(shop.Hats[1]:GetName())

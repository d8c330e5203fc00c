--! prints started; incomplete
print("started")
UE.TArray(UE.FVector):Resize(1e9) --! over-limit

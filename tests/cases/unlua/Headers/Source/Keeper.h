UCLASS()
class AKeeper : public AActor
{
    UPROPERTY()
    UObject* Held;

    UObject* Loose;
};

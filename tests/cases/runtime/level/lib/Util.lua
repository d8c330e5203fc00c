Loads = (Loads or 0) + 1 return { answer = 42 }

error("it is switched off")

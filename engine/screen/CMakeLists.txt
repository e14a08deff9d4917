capuchin_layer(screen LINKS capuchin_model)

capuchin_layer(oracles LINKS capuchin_device)

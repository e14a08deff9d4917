capuchin_layer(search LINKS capuchin_execute)

find_package(pugixml REQUIRED)

capuchin_layer(serve LINKS capuchin_campaign pugixml::pugixml)
